import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import { isNullable } from '@chordae/domain/entities/model/field.ts';
import { Arrival, StudyFile } from '@chordae/domain/entities/files.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { removeOriginal } from '../../adapters/orthanc/originals.ts';
import type { Store } from '../../data/store.ts';
import { defineJob } from '../../platform/job.ts';
import { removePrepared } from '../images/prepared.ts';

type Content = Pick<Row<typeof StudyFile>, 'store' | 'storeKey' | 'fingerprint'>;

/** Images that another study also holds stay. Documents are erased as their rows are removed. */
export const eraseContent = defineJob<Content[]>({
  kind: 'eraseContent',
  concurrency: 1,
  async run(contents, { platform }) {
    const { system, config } = platform;
    for (const { store, storeKey, fingerprint } of contents) {
      if (fingerprint) await removePrepared(platform, fingerprint);
      if ((await system.count(StudyFile, { storeKey })) + (await system.count(Arrival, { storeKey })) > 0) continue;
      if (store === 'ORTHANC') await removeOriginal(config, storeKey);
    }
  },
});

/** Removes what cannot exist without the row, as the declarations have it, and lets go of it everywhere else. */
async function removeWithDependents(store: Store, entity: Entity, id: string): Promise<void> {
  const references = ENTITIES.filter(({ view }) => !view).flatMap((owner) =>
    Object.entries(owner.fields)
      .filter(([, { target }]) => target === entity.name)
      .map(([name, field]) => ({ owner, name, goes: Boolean(field.cascade) || !isNullable(field) })),
  );
  for (const { owner, name, goes } of references) {
    for (const other of await store.ids(owner, { where: { [name]: id } })) {
      if (goes) await removeWithDependents(store, owner, other);
      else await store.update(owner, other, { [name]: null });
    }
  }
  await store.remove(entity, id);
}

/** For good: the rows, the images and the signed reports. Only the audit trail stays. The store is elevated. */
export function purge(elevated: Store, entity: typeof Patient | typeof Study, id: string): Promise<void> {
  return elevated.transaction(async (store) => {
    const row = await store.get(entity, id, { lock: true });
    if (!row.deletedAt) throw conflict('NOT_DELETED', 'Only what has been deleted can be purged.');
    const where = { studyId: { $in: entity === Study ? [id] : await store.ids(Study, { where: { patientId: id } }) } };
    const files = await store.list(StudyFile, { where });
    await store.enqueue(
      eraseContent,
      files.map(({ store: place, storeKey, fingerprint }) => ({ store: place, storeKey, fingerprint })),
    );
    await store.audit({ eventType: 'DELETE', eventDetail: `${entity.label}, purged`, about: { entity, row } });
    const duplicates = await store.ids(Patient, { where: { deletedAt: { $ne: null }, mergedIntoId: id } });
    for (const duplicate of duplicates) await removeWithDependents(store, Patient, duplicate);
    await removeWithDependents(store, entity, id);
  });
}

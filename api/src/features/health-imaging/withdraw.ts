import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { deleteImageSet } from '../../adapters/health-imaging.ts';
import { storeOriginal } from '../../adapters/orthanc/originals.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { inspector } from '../arrivals/inspector.ts';
import { causeOf, eraseFromOrthanc, forEachFile, noteProblem, spool } from '../images/moving.ts';
import { streamOriginal } from '../images/originals.ts';
import type { FileRow } from '../images/prepared.ts';
import { eraseContent } from '../patients/purge.ts';
import { datastoreAccess, imageSetOrder } from './datastore.ts';
import { queueImport } from './start-import.ts';

interface Withdrawal {
  datastoreKey: string;
  ahiImageSetId: string;
  /** Its images are then imported anew, under the UIDs that they have now. */
  returns: boolean;
}

async function bringBack(platform: Platform, file: FileRow, returns: boolean): Promise<void> {
  const { system, config } = platform;
  await using copy = await spool(config, await streamOriginal(platform, file));
  const inspection = await inspector.run('inspect', { path: copy.path });
  if ('unreadable' in inspection || inspection.header.file.sopInstanceUid !== file.sopInstanceUid)
    throw conflict('NOT_THE_FILE', 'HealthImaging answered with something else than the image.');
  const storeKey = await storeOriginal(config, { ...copy, sopInstanceUid: file.sopInstanceUid! });
  await system.transaction(async (store) => {
    const current = await store.find(StudyFile, { id: file.id, store: 'HEALTH_IMAGING' }, { lock: true });
    if (!current) return eraseFromOrthanc(store, storeKey);
    const local = { store: 'ORTHANC', storeKey, ahiDatastoreId: null, ahiImageSetId: null } as const;
    await store.update(StudyFile, file.id, {
      ...local,
      fingerprint: inspection.fingerprint,
      ...(returns && { jobid: null }),
    });
    // Its playback frames were named by the file as the cart sent it.
    await store.enqueue(eraseContent, [{ store: file.store, storeKey: file.storeKey, fingerprint: file.fingerprint }]);
    if (returns)
      await store.enqueue(importAgain, { studyId: current.studyId }, { orderKey: imageSetOrder(file.ahiDatastoreId!) });
  });
}

/** Queued behind the withdrawal, so that the new import cannot join the image set that is about to go. */
export const importAgain = defineJob<{ studyId: string }>({
  kind: 'importAgain',
  run: ({ studyId }, { platform }) => platform.system.transaction((store) => queueImport(store, studyId)),
});

/** Deletes an image set, once every file that still points to it is back in Orthanc. */
export const withdrawImageSet = defineJob<Withdrawal>({
  kind: 'withdrawImageSet',
  async run({ datastoreKey, ahiImageSetId, returns }, { platform, signal }) {
    const { system } = platform;
    const files = await system.list(StudyFile, { where: { ahiImageSetId } });
    await forEachFile(files, signal, (file) =>
      bringBack(platform, file, returns).catch(async (error: unknown) => {
        await noteProblem(system, file.studyId, `The images could not be brought back. ${causeOf(error)}`);
        throw error;
      }),
    );
    // A failed job that a person starts again has lost its turn, so an import may have been adopted meanwhile.
    if (await system.count(StudyFile, { ahiImageSetId })) throw new Error('The image set is still in use.');
    await deleteImageSet(await datastoreAccess(platform, datastoreKey), ahiImageSetId);
    for (const studyId of new Set(files.map((file) => file.studyId))) await noteProblem(system, studyId, null);
  },
});

/** Of the image set that holds this file, if one does. The store is elevated. */
export async function queueWithdrawal(
  store: Store,
  file: Pick<FileRow, 'ahiDatastoreId' | 'ahiImageSetId'>,
  returns: boolean,
): Promise<void> {
  const { ahiDatastoreId: datastoreKey, ahiImageSetId } = file;
  if (!datastoreKey || !ahiImageSetId) return;
  const options = { lane: ahiImageSetId, orderKey: imageSetOrder(datastoreKey) };
  if (await store.count(Job, { ...options, status: 'WAITING', running: false })) return;
  await store.enqueue(withdrawImageSet, { datastoreKey, ahiImageSetId, returns }, options);
}

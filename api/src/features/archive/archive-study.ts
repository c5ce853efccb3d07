import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { KeyImage } from '@chordae/domain/entities/reports.ts';
import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError, conflict } from '@chordae/domain/errors.ts';
import { isSealed } from '@chordae/domain/regrouping.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { defineTask, type TaskContext } from '../../platform/task.ts';
import { causeOf, forEachFile, noteProblem, spool } from '../images/moving.ts';
import { streamOriginal } from '../images/originals.ts';
import type { FileRow } from '../images/prepared.ts';
import { eraseContent } from '../patients/purge.ts';
import { bucketOf, objectKey } from './bucket.ts';
import { refreshStorage } from './study-storage.ts';

/** Key images stay, since an amended report is printed with them. */
export const archivable = (store: Store, scope: { studyId: string } | { siteId: string }): Where<typeof StudyFile> => ({
  ...scope,
  fileType: 'DICOM_MEDIA',
  store: 'ORTHANC',
  id: { $nin: store.valuesOf(KeyImage, 'studyFileId', scope) },
});

export const liveLinks = (): Where<typeof ShareLink> => ({ expiryDate: { $gt: new Date().toISOString() } });

/** Why a study cannot be archived now. The store is elevated. */
export async function reasonToStay(store: Store, study: Row<typeof Study>): Promise<string | null> {
  const { id: studyId } = study;
  if (!(await store.get(Site, study.siteId)).archiveId) return 'This site has no archive.';
  if (!isSealed(study)) return 'Only a study whose report is signed, with no amendment open, is archived.';
  if (study.storage === 'RESTORING') return 'It is being restored.';
  if (await store.count(ShareLink, { studyId, ...liveLinks() })) return 'It is shared by a link that has not expired.';
  return (await store.count(StudyFile, archivable(store, { studyId }))) ? null : 'It has no images left to archive.';
}

async function lockArchivable(store: Store, studyId: string): Promise<Row<typeof Study>> {
  const study = await store.get(Study, studyId, { lock: true });
  const reason = await reasonToStay(store, study);
  if (reason) throw conflict('STAYS', reason);
  return study;
}

export const eraseArchived = defineJob<{ archiveId: string; key: string }>({
  kind: 'eraseArchived',
  async run({ archiveId, key }, { platform }) {
    await (await bucketOf(platform, archiveId)).remove(key);
  },
});

/** Answers the hash that the archive and this machine agree on. What is there already is not sent again. */
async function copyToArchive(platform: Platform, file: FileRow): Promise<string> {
  const [bucket, key] = [await bucketOf(platform, file.archiveId!), objectKey(file)];
  await using local = await spool(platform.config, await streamOriginal(platform, file));
  if (file.archiveHash !== local.sha256 || (await bucket.hashOf(key)) !== local.sha256) await bucket.put(key, local);
  if (!(await platform.system.count(StudyFile, { id: file.id })))
    await platform.system.enqueue(eraseArchived, { archiveId: file.archiveId!, key });
  if ((await bucket.hashOf(key)) === local.sha256) return local.sha256;
  throw new ApiError(502, 'NOT_VERIFIED', 'The archive did not confirm a copy’s SHA-256, so the images stay here.');
}

/**
 * Copies and verifies every image, and then in one transaction points the rows at the copies and queues the erasing of
 * the local ones. Whatever stops it before then leaves the study as it was. Answers how many went.
 */
export async function archiveStudy(
  { store: elevated, platform, progress, signal }: Omit<TaskContext, 'taskId'>,
  studyId: string,
): Promise<number> {
  // Noted first, so that purging the study also erases the copies of an attempt that broke off.
  const files = await elevated.transaction(async (store) => {
    const { archiveId } = await store.get(Site, (await lockArchivable(store, studyId)).siteId);
    const where = archivable(store, { studyId });
    for (const id of await store.ids(StudyFile, { where: { ...where, archiveId: null } }))
      await store.update(StudyFile, id, { archiveId });
    return store.list(StudyFile, { where });
  });

  const verified = new Map<string, { storeKey: string; archiveHash: string }>();
  try {
    await forEachFile(files, signal, async (file) => {
      verified.set(file.id, { storeKey: file.storeKey, archiveHash: await copyToArchive(platform, file) });
      await progress(verified.size, files.length);
    });
  } catch (error) {
    signal.throwIfAborted();
    const problem = `The images could not be archived. ${causeOf(error)}`;
    await noteProblem(elevated, studyId, problem);
    throw conflict('NOT_ARCHIVED', problem);
  }

  return elevated.transaction(async (store) => {
    const study = await lockArchivable(store, studyId);
    const present = await store.list(StudyFile, { where: archivable(store, { studyId }), lock: true });
    const leaving = present.filter(({ id, storeKey }) => verified.get(id)?.storeKey === storeKey);
    for (const file of leaving) {
      const { archiveHash } = verified.get(file.id)!;
      const archived = { status: 'ARCHIVED', store: 'ARCHIVE', storeKey: objectKey(file), archiveHash } as const;
      await store.update(StudyFile, file.id, archived);
    }
    await store.enqueue(
      eraseContent,
      leaving.map(({ storeKey, fingerprint }) => ({ store: 'ORTHANC', storeKey, fingerprint })),
    );
    await store.update(Study, study.id, { archiveDate: new Date().toISOString(), storageProblem: null });
    await refreshStorage(store, studyId);
    return leaving.length;
  });
}

export const archiveOnRequest = defineTask<{ studyId: string }, { fileCount: number }>({
  kind: 'archiveStudy',
  run: async ({ studyId }, context) => ({ fileCount: await archiveStudy(context, studyId) }),
});

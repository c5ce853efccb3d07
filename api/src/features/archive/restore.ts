import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError, conflict } from '@chordae/domain/errors.ts';
import { storeOriginal } from '../../adapters/orthanc/originals.ts';
import { s3Cause } from '../../adapters/s3.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob, nextCheckMs, type JobDefinition } from '../../platform/job.ts';
import { causeOf, eraseFromOrthanc, forEachFile, noteProblem, spool } from '../images/moving.ts';
import { prepareImage } from '../images/prepare-job.ts';
import type { FileRow } from '../images/prepared.ts';
import { bucketOf } from './bucket.ts';
import { refreshStorage } from './study-storage.ts';

/** Changes a file that is still in the archive, under its study's lock. Answers whether it was. */
function changeArchived(elevated: Store, { id }: FileRow, changes: Partial<FileRow>): Promise<boolean> {
  return elevated.transaction(async (store) => {
    const seen = await store.find(StudyFile, { id });
    if (seen) await store.get(Study, seen.studyId, { lock: true });
    const file = await store.find(StudyFile, { id, store: 'ARCHIVE' }, { lock: true });
    if (!file) return false;
    await store.update(StudyFile, id, changes);
    await refreshStorage(store, file.studyId);
    if (changes.status === 'AVAILABLE') await store.enqueue(prepareImage, { studyFileId: id });
    return true;
  });
}

/** A copy in Orthanc brings an archived image back. Of one that is elsewhere already, it is not kept. */
export async function takeResent(
  store: Store,
  file: FileRow,
  storeKey: string,
  transferSyntax: string | null,
): Promise<void> {
  const isTaken = await changeArchived(store, file, {
    status: 'AVAILABLE',
    store: 'ORTHANC',
    storeKey,
    transferSyntax,
  });
  if (!isTaken) await eraseFromOrthanc(store, storeKey);
}

/** Does nothing more than ask for it while it is in cold storage. */
async function bringBack(platform: Platform, file: FileRow): Promise<void> {
  const object = await (await bucketOf(platform, file.archiveId!)).get(file.storeKey).catch((error: unknown) => {
    throw s3Cause(error) === 'NoSuchKey' ? conflict('LOST', 'An image is missing from the archive.') : error;
  });
  if (!object) return;
  await using copy = await spool(platform.config, object);
  if (copy.sha256 !== file.archiveHash) throw conflict('LOST', 'An image in the archive is not what was sent to it.');
  const storeKey = await storeOriginal(platform.config, { ...copy, sopInstanceUid: file.sopInstanceUid! });
  await takeResent(platform.system, file, storeKey, file.transferSyntax);
}

/** Brings back what can be read, and comes again for the rest. What cannot be had is Archived again, with the reason. */
export const restoreImages: JobDefinition<{ studyId: string; checks: number }> = defineJob({
  kind: 'restoreImages',
  laneConcurrency: 1,
  async run({ studyId, checks }, { platform, signal, isLastAttempt }) {
    const { system } = platform;
    const where = { studyId, status: 'RESTORING' } as const;
    await forEachFile(await system.list(StudyFile, { where, orderBy: { contentTime: 'asc' } }), signal, (file) =>
      bringBack(platform, file).catch(async (error: unknown) => {
        await noteProblem(system, studyId, `The images could not be restored. ${causeOf(error)}`);
        if (!isLastAttempt && !(error instanceof ApiError && error.code === 'LOST')) throw error;
        await changeArchived(system, file, { status: 'ARCHIVED' });
      }),
    );
    if (await system.count(StudyFile, where))
      await system.enqueue(
        restoreImages,
        { studyId, checks: checks + 1 },
        { lane: studyId, delayMs: nextCheckMs(checks) },
      );
  },
});

/** Starts restoring a study's archived files, or one of them. Asked again, it looks at the archive at once. */
export function startRestore(elevated: Store, studyId: string, only: { id?: string } = {}): Promise<void> {
  return elevated.transaction(async (store) => {
    const { storage } = await store.get(Study, studyId, { lock: true });
    if (storage === 'RESTORING') await store.hasten(studyId);
    const ids = await store.ids(StudyFile, { where: { ...only, studyId, status: 'ARCHIVED' } });
    if (ids.length === 0) return;
    for (const id of ids) await store.update(StudyFile, id, { status: 'RESTORING' });
    await store.update(Study, studyId, {
      storage: 'RESTORING',
      restoredAt: new Date().toISOString(),
      storageProblem: null,
    });
    await store.enqueue(restoreImages, { studyId, checks: 0 }, { lane: studyId });
  });
}

import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Recording } from '@chordae/domain/entities/recorders.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { constants, copyFile, mkdir, rename, rm } from 'node:fs/promises';
import { dirname } from 'node:path';
import { threadsFor } from '../../adapters/threads.ts';
import { beforeRemove } from '../../data/write-hook.ts';
import { defineJob } from '../../platform/job.ts';
import { whyUnshared } from '../../platform/processes/roles.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { noteOutcome, placedPath } from './analysis-folder.ts';

export const surveyor = threadsFor<typeof import('../../adapters/edf/survey-thread.ts')>(
  new URL('../../adapters/edf/survey-thread.ts', import.meta.url),
  { count: 1, limitMs: 30 * 60_000 },
);

/** Whatever watches the folder must never see half a file. */
async function place(source: string, path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o770 });
  await copyFile(source, `${path}.part`, constants.COPYFILE_FICLONE);
  await rename(`${path}.part`, path);
}

/** Reads a recording through, and places a copy in its recorder's analysis folder. */
export const processRecording = defineJob<{ studyFileId: string }>({
  kind: 'processRecording',
  concurrency: 1,
  async run({ studyFileId }, { platform }) {
    const { system, config } = platform;
    const recording = await system.find(Recording, { studyFileId });
    if (!recording || recording.answeredAt) return;
    const source = await storedFiles(platform).fetch((await system.get(StudyFile, studyFileId)).storeKey);
    const path = recording.folder && placedPath(config, recording.folder, studyFileId);
    try {
      if (!recording.survey)
        await system.update(Recording, recording.id, { survey: await surveyor.run('survey', source) });
      const unshared = path && whyUnshared(config, 'ANALYSIS_DIR');
      if (unshared) throw new ApiError(409, 'NO_ANALYSIS_FOLDER', unshared);
      if (path) await place(source, path);
    } catch (error) {
      const isDamaged = error instanceof ApiError;
      const cause = (error as NodeJS.ErrnoException).code ?? 'see the log';
      await noteOutcome(
        system,
        recording,
        isDamaged ? error.message : `It could not be placed in the analysis folder (${cause}).`,
      );
      if (isDamaged) return;
      throw error;
    }
    // It may have been taken out of its study meanwhile.
    if (path && !(await system.count(Recording, { studyFileId }))) await rm(path, { force: true });
    await noteOutcome(system, recording, null);
  },
});

export const withdrawCopy = defineJob<{ folder: string; studyFileId: string }>({
  kind: 'withdrawCopy',
  run: ({ folder, studyFileId }, { platform }) => rm(placedPath(platform.config, folder, studyFileId), { force: true }),
});

/** A recording that leaves its study, or is purged with it, leaves the analysis folder too. */
export const withdrawOnRemoval = beforeRemove(Recording, async ({ before: { folder, studyFileId }, store }) => {
  if (folder) await store.enqueue(withdrawCopy, { folder, studyFileId });
});

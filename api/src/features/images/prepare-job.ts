import { StudyFile } from '@chordae/domain/entities/files.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { hasHalfSize } from '@chordae/domain/playback/half-size.ts';
import { defineJob } from '../../platform/job.ts';
import { BACKGROUND_THREADS } from './decoder.ts';
import { prepareHalfSize } from './half-size-job.ts';
import { readFrameIndex } from './prepared-folder.ts';
import { ensurePrepared } from './prepared.ts';

export const prepareImage = defineJob<{ studyFileId: string }>({
  kind: 'prepareImage',
  concurrency: BACKGROUND_THREADS,
  async run({ studyFileId }, { platform }) {
    const file = await platform.system.find(StudyFile, { id: studyFileId });
    if (!file?.image || file.status !== 'AVAILABLE') return;
    try {
      const frameCount = (await readFrameIndex(await ensurePrepared(platform, file))).pictures.length;
      if (hasHalfSize(file.image)) await platform.system.enqueue(prepareHalfSize, { studyFileId });
      // A video may hold fewer frames than its header says.
      if (frameCount === file.image.frameCount) return;
      const frameDurationsMs = frameCount > 1 ? file.image.frameDurationsMs.slice(0, frameCount) : [];
      await platform.system.update(StudyFile, file.id, { image: { ...file.image, frameCount, frameDurationsMs } });
    } catch (error) {
      // The reason is on the file's row by now, and another attempt would find the same.
      if (!(error instanceof ApiError && error.code === 'CANNOT_BE_SHOWN')) throw error;
    }
  },
});

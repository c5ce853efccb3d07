import { StudyFile } from '@chordae/domain/entities/files.ts';
import { halfSizeOf } from '@chordae/domain/playback/half-size.ts';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import { scratchFolder } from '../../adapters/programs.ts';
import { defineJob } from '../../platform/job.ts';
import { halve } from './halver.ts';
import { HALF_SIZE_FRAMES } from './prepared-folder.ts';
import { ensurePrepared, factsOf, preparedKeyOf } from './prepared.ts';

/** A job of its own, so that no reader waits for it: until it is done they are sent the full size. */
export const prepareHalfSize = defineJob<{ studyFileId: string }>({
  kind: 'prepareHalfSize',
  concurrency: 1,
  maxAttempts: 3,
  async run({ studyFileId }, { platform }) {
    const file = await platform.system.find(StudyFile, { id: studyFileId });
    if (file?.status !== 'AVAILABLE') return;
    const folder = await ensurePrepared(platform, file);
    const [files, key] = [fileStore(platform), `${preparedKeyOf(file)}/${HALF_SIZE_FRAMES}`];
    if (await files.fetch(key)) return;
    const { width, height } = halfSizeOf(factsOf(file));
    await using scratch = await scratchFolder(folder);
    await halve({ folder, target: scratch.file('frames'), width, height });
    await files.adopt(key, scratch.file('frames'));
  },
});

import { DAY_MS } from '@chordae/domain/time.ts';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { sweepBucket, sweepFolder, trimCopies } from './sweep.ts';

export const housekeeping: Feature = {
  start({ config: { DATA_DIR, FILES_COPIES_GB }, log }) {
    const chores = [
      repeat('Sweeping the data folder', DAY_MS / 4, log, () => sweepFolder(DATA_DIR)),
      repeat('Trimming the copies from the bucket', 60_000, log, () => trimCopies(DATA_DIR, FILES_COPIES_GB * 1e9)),
    ];
    return async () => {
      for (const { stop } of chores) await stop();
    };
  },
  lead: (platform) =>
    platform.config.FILES_BUCKET
      ? repeat('Sweeping the bucket', DAY_MS, platform.log, () => sweepBucket(fileStore(platform))).stop
      : undefined,
  health: { files: (platform) => Array.fromAsync(fileStore(platform).list('nothing')) },
};

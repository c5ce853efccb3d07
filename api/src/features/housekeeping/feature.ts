import { fileStore } from '../../adapters/file-store/file-store.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { DAY_MS, sweepBucket, sweepFolder } from './sweep.ts';

export const housekeeping: Feature = {
  start: ({ config, log }) =>
    repeat('Sweeping the data folder', DAY_MS / 4, log, () => sweepFolder(config.DATA_DIR)).stop,
  lead: (platform) =>
    platform.config.FILES_BUCKET
      ? repeat('Sweeping the bucket', DAY_MS, platform.log, () => sweepBucket(fileStore(platform))).stop
      : undefined,
  health: { files: (platform) => Array.fromAsync(fileStore(platform).list('nothing')) },
};

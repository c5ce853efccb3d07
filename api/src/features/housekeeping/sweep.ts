import { DAY_MS } from '@chordae/domain/time.ts';
import { glob, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { COPIES } from '../../adapters/file-store/bucket-store.ts';
import { DiskStore, UNFINISHED } from '../../adapters/file-store/disk-store.ts';
import type { FileStore } from '../../adapters/file-store/file-store.ts';

/** Prepared frames take as much room as the originals, and an old study is prepared again as it is opened. */
const PREPARED_DAYS = 90;

/** A copy may still be being read by the job that fetched it. */
const IN_USE_MS = 10 * 60_000;

const LOCAL_DAYS = {
  'derived/*/*/*': PREPARED_DAYS,
  [`{uploads,${UNFINISHED}}/*`]: 1,
  [`${COPIES}/{derived/*/*,documents/*,uploads,${UNFINISHED}}/*`]: 1,
};

/** Each process clears its own data folder. */
export async function sweepFolder(dataDir: string, now: number = Date.now()): Promise<void> {
  for (const [pattern, days] of Object.entries(LOCAL_DAYS)) {
    for await (const name of glob(pattern, { cwd: dataDir })) {
      const path = join(dataDir, name);
      const made = await stat(path).catch(() => undefined);
      if (made && now - made.mtimeMs > days * DAY_MS) await rm(path, { recursive: true, force: true });
    }
  }
}

/** A busy day's loops would fill the disk long before they are a day old. */
export async function trimCopies(dataDir: string, limitBytes: number): Promise<void> {
  const disk = new DiskStore(dataDir);
  const copies = await Array.fromAsync(disk.list(COPIES));
  let bytes = 0;
  for (const { key, size, modifiedMs } of copies.toSorted((a, b) => b.modifiedMs - a.modifiedMs)) {
    bytes += size;
    if (bytes > limitBytes && Date.now() - modifiedMs > IN_USE_MS) await disk.remove(key);
  }
}

export async function sweepBucket(files: FileStore, now: number = Date.now()): Promise<void> {
  for (const [folder, days] of Object.entries({ derived: PREPARED_DAYS, uploads: 1 })) {
    for await (const { key, modifiedMs } of files.list(folder))
      if (now - modifiedMs > days * DAY_MS) await files.remove(key);
  }
}

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs';
import { open, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';

const ZEROS = Buffer.alloc(4 << 20);

export type SmallDisk = ReturnType<typeof mountSmallDisk>;

/** A file system in memory, for a process that has a mount namespace of its own. The machine's disk is never filled. */
export function mountSmallDisk(megabytes: number) {
  const path = mkdtempSync(join(tmpdir(), 'chordae-faults-'));
  execFileSync('mount', ['-t', 'tmpfs', '-o', `size=${megabytes}m`, 'tmpfs', path]);
  mkdirSync(join(path, 'tmp'));
  const ballast = join(path, 'ballast');

  /** Takes every byte that is free, or is freed, while the work lasts. */
  async function fullDuring(work: () => Promise<void>) {
    let isOver = false;
    {
      await using file = await open(ballast, 'a');
      const fill = () =>
        file.appendFile(ZEROS).then(
          (): Promise<void> => fill(),
          (error) => (error.code === 'ENOSPC' ? undefined : Promise.reject(error)),
        );
      await fill();
      const working = work().finally(() => (isOver = true));
      while (!isOver) await Promise.all([fill(), pause(200)]);
      await working;
    }
    await rm(ballast);
  }

  return {
    settings: { DATA_DIR: join(path, 'data'), TMPDIR: join(path, 'tmp') },
    fullDuring,
    [Symbol.dispose]() {
      execFileSync('umount', ['--lazy', path]);
      rmdirSync(path);
    },
  };
}

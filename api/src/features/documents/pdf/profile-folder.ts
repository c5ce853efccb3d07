import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Another user's cannot be removed, and is left to them. */
export const removeProfile = (folder: string): Promise<void> =>
  rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});

/** Where a browser keeps its files. It names its process, so that the next one can clear up after one that was killed. */
export async function newProfileFolder(): Promise<string> {
  for (const name of await readdir(tmpdir())) {
    const [, pid] = /^chordae-printer-(\d+)-/.exec(name) ?? [];
    if (pid && !existsSync(`/proc/${pid}`)) await removeProfile(join(tmpdir(), name));
  }
  return mkdtemp(join(tmpdir(), `chordae-printer-${process.pid}-`));
}

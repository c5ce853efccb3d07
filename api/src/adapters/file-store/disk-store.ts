import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { ByteRange, FileStore, ListedFile, OpenFile } from './file-store.ts';

/** Files being written, and scratch files too large for /tmp. What a crash leaves there is swept after a day. */
export const UNFINISHED = 'unfinished';

export async function unfinishedFolder(dataDir: string): Promise<string> {
  await mkdir(join(dataDir, UNFINISHED), { recursive: true, mode: 0o700 });
  return join(dataDir, UNFINISHED);
}

export const unfinishedPath = async (dataDir: string): Promise<string> =>
  join(await unfinishedFolder(dataDir), randomUUID());

function ifAbsent(error: NodeJS.ErrnoException): undefined {
  if (error.code !== 'ENOENT') throw error;
}

export class DiskStore implements FileStore {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  async write(key: string, content: Uint8Array | string | AsyncIterable<Uint8Array>): Promise<void> {
    const path = await unfinishedPath(this.folder);
    try {
      await writeFile(path, content, { flush: true });
      await this.adopt(key, path);
    } finally {
      await rm(path, { force: true });
    }
  }

  async adopt(key: string, path: string): Promise<void> {
    const folder = dirname(join(this.folder, key));
    const isNew = await mkdir(folder, { recursive: true, mode: 0o700 });
    await rename(path, join(this.folder, key));
    for (const changed of isNew ? [folder, dirname(folder)] : [folder]) {
      await using handle = await open(changed);
      await handle.sync();
    }
  }

  async share(): Promise<void> {}

  fetch(key: string): Promise<string | undefined> {
    const path = join(this.folder, key);
    return Promise.resolve(existsSync(path) ? path : undefined);
  }

  async open(key: string, range?: ByteRange): Promise<OpenFile | undefined> {
    const handle = await open(join(this.folder, key)).catch(ifAbsent);
    if (!handle) return undefined;
    const length = range ? range.end - range.start + 1 : (await handle.stat()).size;
    return { body: handle.createReadStream({ ...range, highWaterMark: 1 << 19 }), length };
  }

  async *list(folder: string): AsyncGenerator<ListedFile> {
    for (const name of (await readdir(join(this.folder, folder)).catch(ifAbsent)) ?? []) {
      const key = `${folder}/${name}`;
      const found = await stat(join(this.folder, key)).catch(ifAbsent);
      if (found?.isDirectory()) yield* this.list(key);
      else if (found) yield { key, size: found.size, modifiedMs: found.mtimeMs };
    }
  }

  remove(key: string): Promise<void> {
    return rm(join(this.folder, key), { force: true });
  }
}

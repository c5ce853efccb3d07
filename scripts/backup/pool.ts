import { createHash, hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { crc32, createGunzip, createGzip } from 'node:zlib';
import { DiskStore } from '../../api/src/adapters/file-store/disk-store.ts';
import { Failure } from '../failure.ts';

export const KINDS = ['images', 'documents', 'chunks'] as const;
export type Kind = (typeof KINDS)[number];
type Bytes = AsyncIterable<Uint8Array> | Uint8Array[];

const USUAL_CHUNK_CHARACTERS = 256_000;
const CHUNKS_AT_ONCE = 4;

export const poolKey = (kind: Kind, name: string): string => `${kind}/${name.slice(0, 2)}/${name}.gz`;

export async function sha256(bytes: Bytes): Promise<string> {
  const digest = createHash('sha256');
  for await (const piece of bytes) digest.update(piece);
  return digest.digest('hex');
}

/** Cuts the list where its own content says, so that a changed row changes one chunk and leaves the others as they were. */
async function* chunksOf(items: AsyncIterable<unknown> | unknown[]): AsyncGenerator<Buffer> {
  const lines: string[] = [];
  for await (const item of items) {
    const line = `${JSON.stringify(item)}\n`;
    lines.push(line);
    if (crc32(line) % USUAL_CHUNK_CHARACTERS < line.length) yield Buffer.from(lines.splice(0).join(''));
  }
  if (lines.length > 0) yield Buffer.from(lines.join(''));
}

/**
 * The files that all the backups in one folder share. None ever changes, so one that is there is not copied again. Each
 * is in gzip's wrapper for its checksum, and only chunks are worth compressing.
 */
export class Pool {
  readonly files: DiskStore;

  constructor(folder: string) {
    this.files = new DiskStore(folder);
  }

  /** What this run has added. */
  readonly added = { files: 0, bytes: 0 };

  has(kind: Kind, name: string): boolean {
    return existsSync(join(this.files.folder, poolKey(kind, name)));
  }

  async put(kind: Kind, name: string, bytes: Bytes): Promise<void> {
    const packer = createGzip({ level: kind === 'chunks' ? 1 : 0, chunkSize: 1 << 20 });
    const { added } = this;
    async function* counted(): AsyncGenerator<Buffer> {
      for await (const piece of Readable.from(bytes).compose(packer)) {
        added.bytes += (piece as Buffer).length;
        yield piece;
      }
    }
    await this.files.write(poolKey(kind, name), counted());
    added.files++;
  }

  async *read(kind: Kind, name: string): AsyncGenerator<Buffer> {
    const path = join(this.files.folder, poolKey(kind, name));
    const file = await this.files.open(poolKey(kind, name));
    if (!file) throw new Failure(`${path} is missing.`);
    const digest = kind === 'images' ? undefined : createHash('sha256');
    const damaged = new Failure(`${path} is damaged.`);
    try {
      for await (const piece of file.body.compose(createGunzip({ chunkSize: 1 << 20 }))) {
        digest?.update(piece);
        yield piece;
      }
    } catch {
      throw damaged;
    }
    if (digest && digest.digest('hex') !== name) throw damaged;
  }

  /** A few chunks are packed and flushed at once, while the next is read. */
  putList(items: AsyncIterable<unknown> | unknown[]): Promise<string[]> {
    const keep = async (chunk: Buffer): Promise<string> => {
      const name = hash('sha256', chunk);
      if (!this.has('chunks', name)) await this.put('chunks', name, [chunk]);
      return name;
    };
    return Readable.from(chunksOf(items)).map(keep, { concurrency: CHUNKS_AT_ONCE }).toArray() as Promise<string[]>;
  }

  async *readList<Item>(names: string[]): AsyncGenerator<Item> {
    for (const name of names) {
      const lines = (await text(this.read('chunks', name))).split('\n').slice(0, -1);
      for (const line of lines) yield JSON.parse(line) as Item;
    }
  }
}

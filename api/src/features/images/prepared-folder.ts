import { existsSync } from 'node:fs';
import { open, readFile } from 'node:fs/promises';
import { join } from 'node:path';

/** What a prepared image's folder holds. */
export const PREPARED = {
  /** For each frame, its length in four little-endian bytes and then its picture. */
  frames: 'frames',
  thumbnail: 'thumbnail.jpg',
  index: 'index.json',
};

/** Laid out as the frames are. Only large loops have it, a moment after the rest. */
export const HALF_SIZE_FRAMES = 'frames-half';

export function framed(picture: Buffer): Buffer {
  const length = Buffer.alloc(4);
  length.writeUInt32LE(picture.length);
  return Buffer.concat([length, picture]);
}

export interface FrameIndex {
  /** Where each picture starts in the frames file, and its length. */
  pictures: [start: number, length: number][];
  /** The pictures lose nothing of the original. */
  exact: boolean;
}

/** Named by content, so that nothing in it is ever out of date. A new number retires what older code prepared. */
export const preparedKey = (fingerprint: string): string => `derived/1/${fingerprint.slice(0, 2)}/${fingerprint}`;

export function isPrepared(folder: string): boolean {
  return Object.values(PREPARED).every((name) => existsSync(join(folder, name)));
}

export async function readFrameIndex(folder: string): Promise<FrameIndex> {
  return JSON.parse(await readFile(join(folder, PREPARED.index), 'utf8')) as FrameIndex;
}

export async function readPicture(folder: string, [start, length]: FrameIndex['pictures'][number]): Promise<Buffer> {
  await using frames = await open(join(folder, PREPARED.frames));
  return (await frames.read(Buffer.alloc(length), 0, length, start)).buffer;
}

import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { fetchInstance, type StoredInstance } from '../health-imaging.ts';
import type { OrthancAccess } from '../orthanc/client.ts';
import { fetchOriginal, type Original } from '../orthanc/originals.ts';
import { forMainThread } from '../threads.ts';

export type StoredSource = { orthanc: OrthancAccess; storeKey: string } | StoredInstance;

/** Where a thread can get a file for itself, so that its bytes never cross the API's main thread. */
export type FileSource = { path: string } | StoredSource;

export const openStored = (source: StoredSource): Promise<Original> =>
  'orthanc' in source ? fetchOriginal(source.orthanc, source.storeKey) : fetchInstance(source);

async function openSource(source: FileSource): Promise<Original> {
  if (!('path' in source)) return openStored(source).catch(forMainThread);
  return { length: (await stat(source.path)).size, body: createReadStream(source.path, { highWaterMark: 1 << 22 }) };
}

/** Node's own readers stop at 2 GB, or hold a file twice over. */
export async function readSource(source: FileSource): Promise<Buffer> {
  const { length, body } = await openSource(source);
  const file = Buffer.alloc(length);
  let filled = 0;
  for await (const chunk of body) {
    file.set(chunk, filled);
    filled += chunk.length;
  }
  return file;
}

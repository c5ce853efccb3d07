// An upload under way is a folder of the file store, so that any process can take its next part. It is swept after a day.
import { UPLOAD_LIMITS, type PartETag } from '@chordae/domain/uploads.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import { randomUUID, subtle } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { json } from 'node:stream/consumers';
import { unfinishedPath } from '../../adapters/file-store/disk-store.ts';
import { fileStore, type FileStore } from '../../adapters/file-store/file-store.ts';
import type { Platform } from '../../platform/feature.ts';

export const MAX_PARTS = Math.ceil(UPLOAD_LIMITS.fileBytes / UPLOAD_LIMITS.partBytes);

/** What the uploader said as they began. */
export interface Declared {
  uploaderId: string;
  siteId: string;
  fileName: string;
  studyInstanceUid?: string;
  sopInstanceUid?: string;
  dob?: string;
  /** Once it is complete. */
  taskId?: string;
}

export interface Staged extends Declared {
  uploadId: string;
}

const folderOf = ({ uploadId }: Pick<Staged, 'uploadId'>): string => `uploads/${uploadId}`;
const partKey = (upload: Staged, { PartNumber, ETag }: PartETag): string =>
  `${folderOf(upload)}/${PartNumber}.${ETag}.part`;

export function stage(files: FileStore, upload: Staged): Promise<void> {
  return files.write(`${folderOf(upload)}/upload.json`, JSON.stringify(upload));
}

export async function findStaged(files: FileStore, uploadId: string, uploaderId: string): Promise<Staged> {
  const file = /^[\da-f]{64}$/.test(uploadId) && (await files.open(`${folderOf({ uploadId })}/upload.json`));
  const upload = file ? ((await json(file.body)) as Staged) : undefined;
  if (upload?.uploaderId !== uploaderId) throw notFound('The upload');
  return upload;
}

export async function partsOf(files: FileStore, upload: Staged): Promise<PartETag[]> {
  return (await Array.fromAsync(files.list(folderOf(upload)))).flatMap(({ key }) => {
    const [number, ETag = '', ending] = basename(key).split('.');
    return ending === 'part' ? [{ PartNumber: Number(number), ETag }] : [];
  });
}

export async function removeParts(files: FileStore, upload: Staged, parts: PartETag[]): Promise<void> {
  for (const part of parts) await files.remove(partKey(upload, part));
}

/** Replaces an earlier part of that number, and answers its tag. */
export async function keepPart(
  files: FileStore,
  upload: Staged,
  PartNumber: number,
  bytes: Buffer<ArrayBuffer>,
): Promise<string> {
  // Unlike `hash`, this leaves the main thread free for other calls.
  const ETag = Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
  await files.write(partKey(upload, { PartNumber, ETag }), bytes);
  const kept = await partsOf(files, upload);
  const replaced = kept.filter((part) => part.PartNumber === PartNumber && part.ETag !== ETag);
  await removeParts(files, upload, replaced);
  return ETag;
}

/** Joins the parts into a file beside the upload's folder, and answers its key. */
export async function assemble(platform: Platform, upload: Staged, listed: PartETag[]): Promise<string> {
  const files = fileStore(platform);
  const kept = await partsOf(files, upload);
  const parts = Array.from({ length: Math.max(listed.length, kept.length) }, (_, index) => {
    const isThis = ({ PartNumber }: PartETag): boolean => PartNumber === index + 1;
    const part = kept.find(isThis);
    if (part && part.ETag === listed.find(isThis)?.ETag) return part;
    throw invalidField('partETags', `Part ${index + 1} is missing, or is not the one that was uploaded.`);
  });
  async function* joined(): AsyncGenerator<Buffer> {
    for (const part of parts) {
      const file = await files.open(partKey(upload, part));
      if (!file) throw invalidField('partETags', `Part ${part.PartNumber} is missing.`);
      yield* file.body;
    }
  }
  const [key, path] = [`uploads/${randomUUID()}`, await unfinishedPath(platform.config.DATA_DIR)];
  try {
    await writeFile(path, joined(), { flush: true });
    await files.adopt(key, path);
  } finally {
    await rm(path, { force: true });
  }
  return key;
}

import { TOO_LARGE, UPLOAD_LIMITS } from '@chordae/domain/uploads.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { sumBy } from 'es-toolkit/math';
import { createWriteStream } from 'node:fs';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { openPromise, type Entry, type ZipFile } from 'yauzl';
import { scratchFolder } from '../../adapters/programs.ts';

export type Unzipped = { name: string; index: number; count: number } & ({ path: string } | { refusal: string });

const DEFLATE = 8;

function overLimit(what: string): ApiError {
  return new ApiError(413, 'TOO_LARGE', `The zip ${what}. Divide it, or upload its folder.`);
}

function damaged(error: Error): never {
  if ('syscall' in error) throw error;
  throw new ApiError(422, 'BAD_ZIP', `The zip is damaged or cut short (${error.message.slice(0, 200)}).`);
}

/** Each file in turn, lasting until the next is asked for. The limits are checked before anything is unpacked. */
export async function* unzip(zipPath: string): AsyncGenerator<Unzipped> {
  const zip = await openPromise(zipPath, { autoClose: false }).catch(damaged);
  try {
    if (zip.entryCount > UPLOAD_LIMITS.entries) throw overLimit(`holds more than ${UPLOAD_LIMITS.entries} files`);
    const entries = (await Array.fromAsync(zip.eachEntry()).catch(damaged)).filter(
      ({ fileName }) => !fileName.endsWith('/'),
    );
    // An entry that runs past its stated size is stopped there.
    if (sumBy(entries, (entry) => entry.uncompressedSize) > UPLOAD_LIMITS.unpackedBytes)
      throw overLimit('unpacks to more than the limit of 20 GB');
    await using scratch = await scratchFolder(dirname(zipPath));
    const path = scratch.file('entry');
    for (const [index, entry] of entries.entries()) {
      const refusal = await unpack(zip, entry, path);
      yield { name: entry.fileName.slice(-255), index, count: entries.length, ...(refusal ? { refusal } : { path }) };
    }
  } finally {
    zip.close();
  }
}

/** Answers why not, if it cannot. */
async function unpack(zip: ZipFile, entry: Entry, path: string): Promise<string | undefined> {
  if (entry.isEncrypted()) return 'It is protected by a password. Unzip it first, and upload the folder.';
  if (![0, DEFLATE].includes(entry.compressionMethod))
    return 'It is packed by another method than Deflate. Unzip it first, and upload the folder.';
  if (entry.uncompressedSize > UPLOAD_LIMITS.fileBytes) return TOO_LARGE;
  let checksum = 0;
  async function* checked(): AsyncGenerator<Buffer> {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
  }
  const isWhole = await pipeline(checked, createWriteStream(path)).then(
    () => checksum === entry.crc32,
    (error: Error) => {
      if ('syscall' in error) throw error;
      return false;
    },
  );
  return isWhole ? undefined : 'Its copy in the zip is damaged.';
}

// What the archive and HealthImaging share in moving images out of Orthanc and back.
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { createHash } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { unfinishedPath } from '../../adapters/file-store/disk-store.ts';
import type { Original } from '../../adapters/orthanc/originals.ts';
import { s3Cause } from '../../adapters/s3.ts';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';
import { eraseContent } from '../patients/purge.ts';

export interface Spooled extends AsyncDisposable {
  path: string;
  size: number;
  sha256: string;
  md5: string;
}

/** The whole file on this machine with its hashes, until its `await using` ends. */
export async function spool({ DATA_DIR }: Config, { body, length }: Original): Promise<Spooled> {
  await using owner = new AsyncDisposableStack();
  const path = owner.adopt(await unfinishedPath(DATA_DIR), (made) => rm(made, { force: true }));
  const hashes = [createHash('sha256'), createHash('md5')] as const;
  let size = 0;
  async function* hashed(): AsyncGenerator<Uint8Array> {
    for await (const chunk of body) {
      for (const hash of hashes) hash.update(chunk);
      size += chunk.length;
      yield chunk;
    }
  }
  await writeFile(path, hashed(), { mode: 0o600 });
  if (size !== length) throw new ApiError(503, 'BROKEN_OFF', 'A file was broken off on its way.');
  const kept = owner.move();
  const [sha256, md5] = [hashes[0].digest('hex'), hashes[1].digest('hex')];
  return { path, size, sha256, md5, [Symbol.asyncDispose]: () => kept.disposeAsync() };
}

const AT_ONCE = 4;

/** One file's failure does not stop the others. The first is thrown once all have been tried. */
export async function forEachFile<File>(
  files: File[],
  signal: AbortSignal,
  work: (file: File) => Promise<unknown>,
): Promise<void> {
  const failures: unknown[] = [];
  const attempt = (file: File): Promise<void> =>
    work(file).then(undefined, (error: unknown) => failures.push(error)) as Promise<void>;
  await Readable.from(files).forEach(attempt, { concurrency: AT_ONCE, signal });
  if (failures.length > 0) throw failures[0];
}

/** Once the transaction has committed, and only if no row points to it then. */
export const eraseFromOrthanc = (store: Store, storeKey: string): Promise<void> =>
  store.enqueue(eraseContent, [{ store: 'ORTHANC', storeKey, fingerprint: null }]);

export const causeOf = (error: unknown): string =>
  error instanceof ApiError ? error.message : `The call to S3 failed: ${s3Cause(error)}.`;

/** Shown with the study and on its site's page. */
export async function noteProblem(store: Store, studyId: string, problem: string | null): Promise<void> {
  if (await store.count(Study, { id: studyId }))
    await store.update(Study, studyId, { storageProblem: problem?.slice(0, 255) ?? null });
}

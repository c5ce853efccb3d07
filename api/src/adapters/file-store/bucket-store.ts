import { ApiError, tooLarge } from '@chordae/domain/errors.ts';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { s3At, s3Cause, type S3, type S3Address } from '../s3.ts';
import { DiskStore } from './disk-store.ts';
import type { ByteRange, FileSettings, FileStore, ListedFile, OpenFile } from './file-store.ts';

/** Never the data folder itself, whose files may be the only ones if they have not been moved to the bucket yet. */
export const COPIES = 'copies';

/** S3 takes little more in one request, and would fail as though it were down. */
const LARGEST_BYTES = 5e9;

const fetching = new Map<string, Promise<string | undefined>>();

export class BucketStore implements FileStore {
  readonly folder: string;
  readonly #copies: DiskStore;
  readonly #address: S3Address;
  readonly #bucket: string | undefined;

  constructor(settings: FileSettings) {
    this.folder = join(settings.DATA_DIR, COPIES);
    this.#copies = new DiskStore(this.folder);
    this.#bucket = settings.FILES_BUCKET;
    this.#address = {
      region: settings.FILES_REGION ?? null,
      endpoint: settings.FILES_ENDPOINT ?? null,
      accessKeyId: settings.FILES_ACCESS_KEY_ID ?? null,
      secretAccessKey: settings.FILES_SECRET_ACCESS_KEY ?? null,
    };
  }

  /** Undefined where there is no such file. */
  async #ask<Answer>(call: (s3: S3, Bucket: string | undefined) => Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await call(await s3At(this.#address), this.#bucket);
    } catch (error) {
      if (s3Cause(error) === 'NoSuchKey') return undefined;
      throw new ApiError(503, 'FILE_STORE_DOWN', `The file store failed (${s3Cause(error)}). Try again in a moment.`);
    }
  }

  async write(Key: string, Body: Uint8Array | string): Promise<void> {
    await this.#ask((s3, Bucket) => s3.client.send(new s3.PutObjectCommand({ Bucket, Key, Body })));
  }

  async #upload(Key: string, path: string): Promise<void> {
    await using file = await open(path);
    const { size: ContentLength } = await file.stat();
    if (ContentLength > LARGEST_BYTES) throw tooLarge(LARGEST_BYTES);
    const Body = file.createReadStream({ highWaterMark: 1 << 19 });
    await this.#ask((s3, Bucket) => s3.client.send(new s3.PutObjectCommand({ Bucket, Key, Body, ContentLength })));
  }

  async adopt(key: string, path: string): Promise<void> {
    await this.#upload(key, path);
    await this.#copies.adopt(key, path);
  }

  share(key: string): Promise<void> {
    return this.#upload(key, join(this.folder, key));
  }

  async #download(key: string): Promise<string | undefined> {
    const file = await this.open(key);
    if (file) await this.#copies.write(key, file.body);
    return file && join(this.folder, key);
  }

  async fetch(key: string): Promise<string | undefined> {
    const copy = await this.#copies.fetch(key);
    if (copy) return copy;
    const path = join(this.folder, key);
    const download = fetching.get(path) ?? this.#download(key).finally(() => fetching.delete(path));
    fetching.set(path, download);
    return download;
  }

  async open(Key: string, range?: ByteRange): Promise<OpenFile | undefined> {
    const Range = range && `bytes=${range.start}-${range.end}`;
    const answer = await this.#ask((s3, Bucket) => s3.client.send(new s3.GetObjectCommand({ Bucket, Key, Range })));
    return answer && { body: answer.Body as Readable, length: answer.ContentLength ?? 0 };
  }

  async *list(folder: string): AsyncGenerator<ListedFile> {
    let ContinuationToken: string | undefined;
    do {
      const query = { Prefix: `${folder}/`, ContinuationToken };
      const page = await this.#ask((s3, Bucket) => s3.client.send(new s3.ListObjectsV2Command({ Bucket, ...query })));
      for (const { Key, Size, LastModified } of page?.Contents ?? [])
        yield { key: Key!, size: Size!, modifiedMs: LastModified!.getTime() };
      ContinuationToken = page?.NextContinuationToken;
    } while (ContinuationToken);
  }

  async remove(Key: string): Promise<void> {
    await this.#ask((s3, Bucket) => s3.client.send(new s3.DeleteObjectCommand({ Bucket, Key })));
    await this.#copies.remove(Key);
  }
}

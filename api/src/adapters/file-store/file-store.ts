import type { Readable } from 'node:stream';
import type { Config } from '../../platform/config.ts';
import { BucketStore } from './bucket-store.ts';
import { DiskStore } from './disk-store.ts';

export interface ListedFile {
  key: string;
  size: number;
  modifiedMs: number;
}

export interface OpenFile {
  body: Readable;
  length: number;
}

/** Both ends are included. */
export interface ByteRange {
  start: number;
  end: number;
}

/**
 * The files that every process of an installation can reach: in the data folder, or in a bucket. A key is a path such
 * as `documents/ab/abcd…`, and is the same in both. A file is there whole or not at all.
 */
export interface FileStore {
  /** Where the files lie on this machine: the data folder, or the folder of copies from the bucket. */
  readonly folder: string;
  /** Resolves once the file would survive a power cut. */
  write(key: string, content: Uint8Array | string): Promise<void>;
  /** Takes over a flushed file from within the data folder. It then lies at its key in `folder`. */
  adopt(key: string, path: string): Promise<void>;
  /** Gives the other machines a file that was made at its key in `folder`. */
  share(key: string): Promise<void>;
  /** For a program that needs a path. Only for a file that never changes, since a copy is kept. */
  fetch(key: string): Promise<string | undefined>;
  /** Always reads the store itself, never a copy. */
  open(key: string, range?: ByteRange): Promise<OpenFile | undefined>;
  /** The files in a folder, at any depth. */
  list(folder: string): AsyncIterable<ListedFile>;
  remove(key: string): Promise<void>;
}

export type FileSettings = Pick<Config, 'DATA_DIR' | Extract<keyof Config, `FILES_${string}`>>;

export function fileStore({ config }: { config: FileSettings }): FileStore {
  return config.FILES_BUCKET ? new BucketStore(config) : new DiskStore(config.DATA_DIR);
}

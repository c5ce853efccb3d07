import { ApiError } from '@chordae/domain/errors.ts';
import { hash } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import {
  fileStore,
  type ByteRange,
  type FileSettings,
  type FileStore,
  type OpenFile,
} from '../../adapters/file-store/file-store.ts';

const lost = (name: string, how: string): ApiError =>
  new ApiError(500, 'DAMAGED_FILE', `The stored file ${name} is ${how}. Restore it from a backup.`);

export const documentKey = (name: string): string => `documents/${name.slice(0, 2)}/${name}`;

/** Files that never change, each named by its SHA-256: signed reports, uploaded documents, templates and pictures. */
export class StoredFiles {
  readonly #files: FileStore;

  constructor(files: FileStore) {
    this.#files = files;
  }

  /** Answers the hash once the file would survive a power cut, so a row may then point to it. */
  async write(content: Uint8Array | string): Promise<string> {
    const name = hash('sha256', content);
    await this.#files.write(documentKey(name), content);
    return name;
  }

  /** Takes over a flushed file at an `unfinishedPath`, whose SHA-256 is `name`. */
  async adopt(unfinished: string, name: string): Promise<string> {
    await this.#files.adopt(documentKey(name), unfinished);
    return name;
  }

  async read(name: string): Promise<Buffer> {
    const content = await buffer((await this.open(name)).body);
    if (hash('sha256', content) !== name) throw lost(name, 'damaged');
    return content;
  }

  async open(name: string, range?: ByteRange): Promise<OpenFile> {
    const file = await this.#files.open(documentKey(name), range);
    if (!file) throw lost(name, 'missing');
    return file;
  }

  /** The path of the file, or of a copy on this machine. */
  async fetch(name: string): Promise<string> {
    const path = await this.#files.fetch(documentKey(name));
    if (!path) throw lost(name, 'missing');
    return path;
  }

  remove(name: string): Promise<void> {
    return this.#files.remove(documentKey(name));
  }
}

export function storedFiles(platform: { config: FileSettings }): StoredFiles {
  return new StoredFiles(fileStore(platform));
}

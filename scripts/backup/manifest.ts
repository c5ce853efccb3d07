import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Sender } from '../../api/src/adapters/orthanc/changes.ts';
import { Failure } from '../failure.ts';
import type { Kind, Pool } from './pool.ts';

export const MANIFESTS = 'backups';
export const FORMAT = 1;

/** One backup. It is written last, so a run that was cut short leaves none. */
export interface Manifest {
  format: number;
  /** The moment whose state it holds. */
  taken: string;
  version: string;
  migrations: string[];
  /** The chunks of the dump, and those of the list of entries. */
  database: string[];
  entries: string[];
  /** What it does not hold. */
  notes: string[];
  problems: string[];
}

export type Entry =
  /** With a sender, it was accepted and not yet taken in. */
  | { image: string; sender?: Sender }
  | { document: string }
  /** In the data folder. Without a chunk, it is a folder. */
  | { path: string; mode: number; chunk?: string };

export type Copied = { entry: Entry } | { problem: string } | { note: string };

export function placeOf(entry: Entry): [Kind, string] | undefined {
  if ('image' in entry) return ['images', entry.image.split('/')[1]!];
  if ('document' in entry) return ['documents', entry.document];
  return entry.chunk ? ['chunks', entry.chunk] : undefined;
}

export const entriesOf = (pool: Pool, { entries }: Manifest): Promise<Entry[]> =>
  Array.fromAsync(pool.readList<Entry>(entries));

/** Oldest first. */
export function manifestsIn(folder: string): string[] {
  const names = existsSync(join(folder, MANIFESTS)) ? readdirSync(join(folder, MANIFESTS)) : [];
  return names
    .filter((name) => /^\d.*\.json$/.test(name))
    .map((name) => join(folder, MANIFESTS, name))
    .toSorted();
}

export function readManifest(path: string): Manifest {
  let manifest: Manifest;
  try {
    manifest = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw new Failure(`${path} cannot be read as a backup. ${String(error)}`);
  }
  if (manifest.format !== FORMAT) throw new Failure(`${path} is no backup that this release of Chordae can read.`);
  return manifest;
}

/** Takes a folder for its latest backup, or the path of one backup in it. */
export function findBackup(path: string): { folder: string; manifest: Manifest } {
  const file = basename(dirname(path)) === MANIFESTS && path.endsWith('.json') ? path : manifestsIn(path).at(-1);
  if (!file) throw new Failure(`There is no backup in ${path}.`);
  return { folder: dirname(dirname(file)), manifest: readManifest(file) };
}

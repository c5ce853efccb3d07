import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { UNFINISHED } from '../../api/src/adapters/file-store/disk-store.ts';
import { readSetting, writeSetting } from '../../api/src/data/settings.ts';
import { Failure } from '../failure.ts';
import { lockFolder } from '../lock.ts';
import { entriesOf, manifestsIn, placeOf, readManifest } from './manifest.ts';
import { KINDS, poolKey, type Pool } from './pool.ts';
import type { Reached } from './reach.ts';

const OWNER_FILE = 'installation-id';
const OWNER_SETTING = 'installationId';

/** A disk's top folder counts as empty. */
export const isEmpty = (folder: string): boolean =>
  !existsSync(folder) || readdirSync(folder).every((name) => name === 'lost+found');

/** Old backups are deleted from this folder, so it must hold this installation's and nothing else. */
export async function claimDestination(folder: string, { system, config }: Reached): Promise<Disposable> {
  // Making every missing folder would put the backup on this disk when the other is not mounted.
  if (!existsSync(dirname(folder))) throw new Failure(`There is no folder ${dirname(folder)}. Is its disk mounted?`);
  if (join(realpathSync(dirname(folder)), basename(folder), '/').startsWith(`${realpathSync(config.DATA_DIR)}/`))
    throw new Failure('A backup inside the data folder would be lost with it. Choose a folder on another disk.');
  const id = (await readSetting(system, OWNER_SETTING)) ?? randomUUID();
  await writeSetting(system, OWNER_SETTING, id);
  const ownerFile = join(folder, OWNER_FILE);
  if (isEmpty(folder)) {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    writeFileSync(ownerFile, id, { flush: true });
  }
  if (!existsSync(ownerFile)) throw new Failure(`${folder} holds other files. Choose an empty folder.`);
  if (readFileSync(ownerFile, 'utf8') !== id)
    throw new Failure(`${folder} holds the backups of another installation. Choose an empty folder.`);
  const lock = lockFolder(folder, 0);
  if (!lock) throw new Failure(`Another backup is being written to ${folder}.`);
  rmSync(join(folder, UNFINISHED), { recursive: true, force: true });
  return lock;
}

/** Deletes all but the latest backups, and then the files that none of those needs. */
export async function prune(pool: Pool, keep: number): Promise<void> {
  const manifests = manifestsIn(pool.files.folder);
  if (manifests.length <= keep) return;
  const needed = new Set<string>();
  const listed = new Set<string>();
  for (const manifest of manifests.slice(-keep).map(readManifest)) {
    for (const name of [...manifest.database, ...manifest.entries]) needed.add(poolKey('chunks', name));
    // One night's list is mostly that of the night before.
    const entries = manifest.entries.filter((name) => !listed.has(name));
    for (const name of entries) listed.add(name);
    for (const place of (await entriesOf(pool, { ...manifest, entries })).map(placeOf))
      if (place) needed.add(poolKey(...place));
  }
  for (const path of manifests.slice(0, -keep)) rmSync(path);
  for (const kind of KINDS) {
    for await (const { key } of pool.files.list(kind)) if (!needed.has(key)) await pool.files.remove(key);
  }
}

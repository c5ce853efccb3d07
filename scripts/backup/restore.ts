import { counted } from '@chordae/domain/counts.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { openAsBlob } from 'node:fs';
import { chmod, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { unfinishedPath } from '../../api/src/adapters/file-store/disk-store.ts';
import { fileStore } from '../../api/src/adapters/file-store/file-store.ts';
import { announceReception, CHANGES_READ, newestChange } from '../../api/src/adapters/orthanc/changes.ts';
import { storeInCarrier } from '../../api/src/adapters/orthanc/originals.ts';
import { refuseNewer } from '../../api/src/data/migrate.ts';
import { writeSetting } from '../../api/src/data/settings.ts';
import { storedFiles } from '../../api/src/features/documents/stored-files.ts';
import type { Config } from '../../api/src/platform/config.ts';
import { Failure } from '../failure.ts';
import { RESTORE_MARK } from '../installation/restore-mark.ts';
import type { Settings } from '../installation/settings.ts';
import { isEmpty } from './destination.ts';
import { load, Session, type DumpLine } from './dump.ts';
import { holdSendings, isOutgoingMessage } from './hold-sendings.ts';
import { entriesOf, findBackup, placeOf, type Entry } from './manifest.ts';
import { AGREEMENT_FILE, KEY_FILE } from './own-files.ts';
import { Pool } from './pool.ts';
import { inTurns, type Outcome } from './progress.ts';
import { reach } from './reach.ts';

async function restoreOwnFile(
  pool: Pool,
  config: Config,
  { path, mode, chunk }: Extract<Entry, { path: string }>,
): Promise<void> {
  const whole = join(config.DATA_DIR, path);
  if (!whole.startsWith(`${config.DATA_DIR}/`)) throw new Failure(`The backup names ${path}, outside the data folder.`);
  const content = chunk && (await buffer(pool.read('chunks', chunk)));
  if (content && path === AGREEMENT_FILE) return fileStore({ config }).write(path, content);
  await (content ? writeFile(whole, content, { flush: true }) : mkdir(whole, { recursive: true }));
  await chmod(whole, mode);
}

/** An image goes into a carrier, where the key in its row finds it. Answers why it could not be restored. */
async function restoreStored(pool: Pool, config: Config, entry: Entry): Promise<string[]> {
  const path = await unfinishedPath(config.DATA_DIR);
  try {
    await writeFile(path, pool.read(...placeOf(entry)!), { flush: 'document' in entry });
    if ('document' in entry) await storedFiles({ config }).adopt(path, entry.document);
    if ('image' in entry) await storeInCarrier(config, entry.image, await openAsBlob(path));
    return [];
  } catch (error) {
    if (error instanceof Failure) return [error.message];
    throw error;
  } finally {
    await rm(path, { force: true });
  }
}

async function requireKey(pool: Pool, entries: Entry[], given: string | undefined): Promise<void> {
  const entry = entries.find((each) => 'path' in each && each.path === KEY_FILE)!;
  const key = await buffer(pool.read(...placeOf(entry)!));
  if (given && !key.equals(Buffer.from(given, 'hex')))
    throw new Failure('SECRET_KEY is not the key of this backup. Leave it out, and the key is restored as secret.key.');
}

/** A start that came too early has made the tables. With no user, nothing can have been put in them. */
async function clearUnused(session: Session): Promise<void> {
  const tables = await session.tables();
  if (tables.length === 0) return;
  const isOurs = ['mikro_orm_migrations', User.table, Study.table].every((table) => tables.includes(table));
  if (!isOurs || (await session.ask('select id from ?? limit 1', [User.table])).length > 0)
    throw new Failure('The database at DATABASE_URL is in use. Restore into an empty one.');
  await session.ask('set session foreign_key_checks = 0');
  await session.ask('drop table ??', [tables]);
}

/** Into an empty data folder, and the empty database, Orthanc and bucket of the settings where they name any. */
export async function restore(path: string, settings: Settings, env: NodeJS.ProcessEnv): Promise<Outcome> {
  const { dataDir } = settings;
  const { folder, manifest } = findBackup(path);
  refuseNewer('The backup', manifest.migrations);
  if (!isEmpty(dataDir)) throw new Failure(`${dataDir} is not empty. Set DATA_DIR to an empty folder.`);
  const pool = new Pool(folder);
  const entries = await entriesOf(pool, manifest);
  await requireKey(pool, entries, env.SECRET_KEY);

  await using unlessBegun = new AsyncDisposableStack();
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await writeFile(join(dataDir, RESTORE_MARK), '', { flush: true });
  unlessBegun.defer(async () => {
    for (const name of await readdir(dataDir))
      if (name !== 'lost+found') await rm(join(dataDir, name), { recursive: true });
  });
  await using reached = await reach(settings, env);
  const { config, system } = reached;
  using session = new Session(config.DATABASE_URL);
  if ((await newestChange(config)) > 0) throw new Failure('The Orthanc that the settings name is not empty.');
  await clearUnused(session);
  unlessBegun.move();

  for (const entry of entries)
    if ('path' in entry && !isOutgoingMessage(entry.path)) await restoreOwnFile(pool, config, entry);
  console.log('Restoring the database…');
  await load(session, pool.readList<DumpLine>(manifest.database));
  await reached.migrate();
  const held = await holdSendings(system);
  const stored = entries.filter((entry) => !('path' in entry));
  const problems = await inTurns('Restoring files', stored, (entry) => restoreStored(pool, config, entry));

  await writeSetting(system, CHANGES_READ, String(await newestChange(config)));
  for (const [index, entry] of stored.entries())
    if ('image' in entry && entry.sender && problems[index]?.length === 0)
      await announceReception(config, entry.image, entry.sender);
  await rm(join(dataDir, RESTORE_MARK));
  return {
    lines: [
      `Restored ${dataDir} as of ${manifest.taken}, with ${counted(stored.length, 'file')}.`,
      ...(held > 0 ? [`Held ${counted(held, 'sending')} for a person to resend. The status page lists them.`] : []),
      ...manifest.notes,
    ],
    problems: [...manifest.problems, ...problems.flat()],
  };
}

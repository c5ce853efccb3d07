import { counted } from '@chordae/domain/counts.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { createHash } from 'node:crypto';
import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import release from '../../api/package.json' with { type: 'json' };
import { fileStore } from '../../api/src/adapters/file-store/file-store.ts';
import { CHANGES_READ, listChanges, receptionOf, type Sender } from '../../api/src/adapters/orthanc/changes.ts';
import { OrthancRefusal } from '../../api/src/adapters/orthanc/client.ts';
import { fetchOriginal } from '../../api/src/adapters/orthanc/originals.ts';
import { storedFiles } from '../../api/src/features/documents/stored-files.ts';
import { recordBackup } from '../../api/src/features/status/last-backup.ts';
import { SettingsError, type Config } from '../../api/src/platform/config.ts';
import { describeError } from '../../api/src/platform/log.ts';
import { requireSameKey } from '../../api/src/platform/processes/same-key.ts';
import { Failure } from '../failure.ts';
import { claimDestination, prune } from './destination.ts';
import { dump, Session } from './dump.ts';
import { FORMAT, MANIFESTS, placeOf, type Copied, type Entry, type Manifest } from './manifest.ts';
import { copyOwnFiles } from './own-files.ts';
import { Pool } from './pool.ts';
import { inTurns, type Outcome } from './progress.ts';
import type { Reached } from './reach.ts';
import { referencesOf } from './references.ts';

const MOST_PASSES = 4;

/** The files that a cart has seen accepted, and that the frozen database has not heard of. */
async function notYetTakenIn(session: Session, config: Config): Promise<Map<string, Sender>> {
  const [cursor] = await session.ask<{ value: string }>('select value from settings where name = ?', [CHANGES_READ]);
  const senders = new Map<string, Sender>();
  for (let since = Number(cursor?.value ?? 0), isDone = false; !isDone;) {
    const { Changes: changes, Done, Last } = await listChanges(config, since);
    for (const change of changes) {
      const reception = await receptionOf(config, change);
      if (reception) senders.set(reception.storeKey, reception.sender);
    }
    [since, isDone] = [Last, Done];
  }
  return senders;
}

async function copyImage(pool: Pool, config: Config, entry: Entry & { image: string }, owner: string): Promise<Copied> {
  const place = placeOf(entry)!;
  try {
    if (!pool.has(...place)) await pool.put(...place, (await fetchOriginal(config, entry.image)).body);
    return { entry };
  } catch (error) {
    if (error instanceof OrthancRefusal) return { problem: `${owner}: Orthanc cannot give its file.` };
    if (error instanceof ApiError && error.code === 'TOO_LARGE')
      return { note: `${owner} is left out. ${error.message}` };
    throw error;
  }
}

/** A damaged file must not take the good one's name, which no later run would copy again. */
async function* intact(bytes: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const digest = createHash('sha256');
  for await (const piece of bytes) {
    digest.update(piece);
    yield piece;
  }
  if (digest.digest('hex') !== name) throw new ApiError(500, 'DAMAGED_FILE', `The stored file ${name} is damaged.`);
}

async function copyDocument(pool: Pool, config: Config, document: string, owner: string): Promise<Copied> {
  try {
    if (!pool.has('documents', document))
      await pool.put('documents', document, intact((await storedFiles({ config }).open(document)).body, document));
    return { entry: { document } };
  } catch (error) {
    if (!(error instanceof ApiError && error.code === 'DAMAGED_FILE')) throw error;
    return { problem: `${owner}: its file ${document} is missing or damaged.` };
  }
}

/** The rows are taken at one moment, and the files afterwards: a file is stored before its row, and never changes. */
async function takePass(pool: Pool, config: Config): Promise<Manifest> {
  const taken = new Date().toISOString();
  const { database, migrations, references, senders } = await (async () => {
    using session = new Session(config.DATABASE_URL);
    await session.freeze();
    return {
      senders: await notYetTakenIn(session, config),
      migrations: await session.migrations(),
      database: await pool.putList(dump(session)),
      references: await referencesOf(session),
    };
  })();

  const documents = new Set(references.documents.keys());
  for await (const { key } of fileStore({ config }).list('documents'))
    if (/^[\da-f]{64}$/.test(basename(key))) documents.add(basename(key));
  const copied = [
    ...(await inTurns('Copying images', [...new Set([...references.images.keys(), ...senders.keys()])], (image) =>
      copyImage(pool, config, { image, sender: senders.get(image) }, references.images.get(image)?.owner ?? image),
    )),
    ...(await inTurns('Copying documents', [...documents].toSorted(), (name) =>
      copyDocument(pool, config, name, references.documents.get(name)?.owner ?? 'No row'),
    )),
    ...(await copyOwnFiles(pool, config)),
  ];
  const entries = copied.flatMap((each) => ('entry' in each ? each.entry : []));
  const notes = copied.flatMap((each) => ('note' in each ? each.note : []));
  if (references.elsewhere.length > 0)
    notes.push(`Not copied: ${counted(references.elsewhere.length, 'image')} in an archive or in HealthImaging.`);
  return {
    format: FORMAT,
    taken,
    version: release.version,
    migrations,
    notes,
    problems: copied.flatMap((each) => ('problem' in each ? each.problem : [])),
    database,
    entries: await pool.putList(entries),
  };
}

async function writeBackup(reached: Reached, folder: string, keep: number): Promise<Outcome & { taken: string }> {
  await requireSameKey(reached);
  using _claim = await claimDestination(folder, reached);
  const pool = new Pool(folder);
  let manifest = await takePass(pool, reached.config);
  // A file that was purged or archived meanwhile has lost its row by the next pass. One that stays missing is lost.
  for (let pass = 2; manifest.problems.length > 0 && pass <= MOST_PASSES; pass++) {
    const earlier = manifest.problems;
    manifest = await takePass(pool, reached.config);
    if (isDeepStrictEqual(manifest.problems, earlier)) break;
  }
  const { taken, notes, problems } = manifest;
  await pool.files.write(`${MANIFESTS}/${taken.replaceAll(':', '')}.json`, JSON.stringify(manifest, null, 2));
  // An older backup may hold the only copy of what is missing.
  if (problems.length === 0) await prune(pool, keep);
  const added = `${counted(pool.added.files, 'new file')}, ${(pool.added.bytes / 1e6).toFixed(1)} MB`;
  return { taken, lines: [`Backed up to ${folder} as of ${taken}: ${added}.`, ...notes], problems };
}

/** The status page is told how it ended. */
export async function backUp(reached: Reached, folder: string, keep: number): Promise<Outcome> {
  try {
    const { taken, ...outcome } = await writeBackup(reached, folder, keep);
    const { length } = outcome.problems;
    const problem = length > 0 ? `${counted(length, 'file')} could not be copied. The command names them.` : null;
    await recordBackup(reached.system, { folder, taken, problem });
    return outcome;
  } catch (error) {
    // This is mailed, and a library's message may quote a row or a file that is named after a patient.
    const problem = error instanceof Failure || error instanceof SettingsError ? error.message : describeError(error);
    await recordBackup(reached.system, { folder, problem }).catch(() => {});
    throw error;
  }
}

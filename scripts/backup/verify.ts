import { counted } from '@chordae/domain/counts.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { OrthancRefusal } from '../../api/src/adapters/orthanc/client.ts';
import { knownMigrations, refuseNewer } from '../../api/src/data/migrate.ts';
import { inspect } from '../../api/src/features/arrivals/inspect-thread.ts';
import { storedFiles } from '../../api/src/features/documents/stored-files.ts';
import { checkRemoteCopy } from '../../api/src/features/images/remote-copy.ts';
import type { Config } from '../../api/src/platform/config.ts';
import { Failure } from '../failure.ts';
import { Session } from './dump.ts';
import { entriesOf, findBackup, placeOf } from './manifest.ts';
import { Pool, sha256, type Kind } from './pool.ts';
import { inTurns, type Outcome } from './progress.ts';
import type { Reached } from './reach.ts';
import { referencesOf } from './references.ts';
import { checkTrail } from './trail.ts';

/** One whose PDF is still to be printed has a job that waits. */
const UNPRINTED = `
  select id from reports
  where reportStatus = 'CONFIRMED' and id not in (select reportId from rendered_reports) and id not in (
    select json_value(payload, '$.reportId') from jobs where kind = 'render-signed-report' and status = 'WAITING')`;

async function faultOfImage(config: Config, storeKey: string, fingerprint: string | null): Promise<string | undefined> {
  try {
    const found = await inspect({ orthanc: config, storeKey });
    const isAsRecorded = !fingerprint || ('fingerprint' in found && found.fingerprint === fingerprint);
    return isAsRecorded ? undefined : 'its file has changed since it arrived';
  } catch (error) {
    if (error instanceof OrthancRefusal) return 'its file is missing from Orthanc, or cannot be read';
    if (((error as Error).cause as ApiError | undefined)?.code === 'TOO_LARGE') return undefined;
    throw error;
  }
}

async function faultOfDocument(config: Config, name: string): Promise<string | undefined> {
  try {
    const found = await sha256((await storedFiles({ config }).open(name)).body);
    return found === name ? undefined : `its file ${name} does not have its recorded hash`;
  } catch (error) {
    if (error instanceof ApiError && error.code === 'DAMAGED_FILE') return `its file ${name} is missing`;
    throw error;
  }
}

async function frozen<Result>(config: Config, read: (session: Session) => Promise<Result>): Promise<Result> {
  using session = new Session(config.DATABASE_URL);
  await session.freeze();
  return await read(session);
}

/** Reads every file that a row points to, and holds it to the hash that was recorded. */
export async function verifyInstallation(reached: Reached): Promise<Outcome> {
  const { config } = reached;
  const migrations = await frozen(config, (session) => session.migrations());
  refuseNewer('The database', migrations);
  if (migrations.length < knownMigrations().length)
    throw new Failure('The database is of an older release. Start Chordae once, which brings it up to date.');

  const { images, documents, elsewhere } = await frozen(config, referencesOf);
  const faults = [
    ...(await inTurns('Reading images', [...images], async ([key, { owner, fingerprint }]) => ({
      key,
      owner,
      fault: await faultOfImage(config, key, fingerprint),
    }))),
    ...(await inTurns('Reading documents', [...documents], async ([key, { owner }]) => ({
      key,
      owner,
      fault: await faultOfDocument(config, key),
    }))),
  ].filter(({ fault }) => fault);
  // A file may have been purged or archived since its row was read.
  const now = faults.length > 0 ? await frozen(config, referencesOf) : undefined;
  const lasting = faults.filter(({ key }) => now?.images.has(key) || now?.documents.has(key));
  const remote = await inTurns('Asking for images kept elsewhere', elsewhere, async (id) => {
    const fault = await checkRemoteCopy(reached, { id });
    return fault ? [`Study file ${id}: ${fault}`] : [];
  });
  const trail = await checkTrail(reached);
  const unprinted = await frozen(config, (session) => session.ask<{ id: string }>(UNPRINTED));
  return {
    lines: [
      `Read ${counted(images.size, 'DICOM file')} and ${counted(documents.size, 'document')}.`,
      ...(elsewhere.length > 0 ? [`Asked for ${counted(elsewhere.length, 'image')} kept elsewhere.`] : []),
    ],
    problems: [
      ...lasting.map(({ owner, fault }) => `${owner}: ${fault}.`),
      ...remote.flat(),
      ...trail.problems,
      ...unprinted.map(({ id }) => `Signed report ${id}: it has no PDF, and no job waits to print it.`),
    ],
  };
}

/** Reads everything that a restore of this backup would. */
export async function verifyBackup(path: string): Promise<Outcome> {
  const { folder, manifest } = findBackup(path);
  const pool = new Pool(folder);
  const places = [
    ...manifest.database.map((name): [Kind, string] => ['chunks', name]),
    ...(await entriesOf(pool, manifest)).map(placeOf).filter((place) => place !== undefined),
  ];
  const problems = await inTurns('Reading the backup', places, (place) =>
    sha256(pool.read(...place)).then(
      () => [],
      (error: Error) => [error.message],
    ),
  );
  return {
    lines: [`Read ${counted(places.length, 'file')} of the backup of ${manifest.taken}.`, ...manifest.notes],
    problems: [...manifest.problems, ...problems.flat()],
  };
}

import { SYSTEM } from '@chordae/domain/access/actor.ts';
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { RecentViews } from '../../api/src/data/audit-trail.ts';
import { connect } from '../../api/src/data/database.ts';
import { migrate } from '../../api/src/data/migrate.ts';
import { Store } from '../../api/src/data/store.ts';
import { Tables } from '../../api/src/data/tables.ts';
import { readConfig } from '../../api/src/platform/config.ts';
import type { Stores } from '../../api/src/platform/feature.ts';
import { Failure } from '../failure.ts';
import { freePort } from '../installation/ports.ts';
import type { Settings } from '../installation/settings.ts';
import { addressesFile, api, prepareStack, type Addresses } from '../installation/stack.ts';
import { lockFolder } from '../lock.ts';

/** An installation's database, images and documents, for a command. */
export type Reached = Stores & AsyncDisposable & { migrate: () => Promise<void> };

function isRunning(dataDir: string): boolean {
  if (!existsSync(addressesFile(dataDir))) return false;
  using lock = lockFolder(join(dataDir, 'run'), 0);
  return !lock;
}

/** On ports of their own and without the API, so that no cart can send and no message leaves. */
async function startStores(dataDir: string, env: NodeJS.ProcessEnv, cleanUp: AsyncDisposableStack): Promise<Addresses> {
  if (existsSync(join(dataDir, 'run')) && statSync(join(dataDir, 'run')).uid !== process.getuid?.())
    throw new Failure(`${dataDir} belongs to another user, and Chordae is not running on it. Run this as that user.`);
  const [port, dicomPort, hl7Port] = [await freePort(), await freePort(), await freePort()];
  const stack = await prepareStack({ host: '127.0.0.1', port, dicomPort, hl7Port, dataDir }, env, console.log);
  cleanUp.defer(stack.stop);
  await Promise.all([stack.parts.mariadb?.start(), stack.parts.orthanc?.start()]);
  return stack.addresses;
}

/** Joins a running installation, or starts the stores of a stopped one for as long as they are needed. */
export async function reach(settings: Settings, given: NodeJS.ProcessEnv): Promise<Reached> {
  const { dataDir } = settings;
  const env = { ...given, ROLE: undefined };
  await using cleanUp = new AsyncDisposableStack();
  const addresses: Addresses = isRunning(dataDir)
    ? JSON.parse(readFileSync(addressesFile(dataDir), 'utf8'))
    : await startStores(dataDir, env, cleanUp);
  const config = readConfig(api(settings, addresses, env).env ?? {});
  const orm = await connect(config.DATABASE_URL);
  cleanUp.defer(() => orm.close());
  const noHooks = { beforeWrite: async () => {}, beforeRemove: async () => {}, committed: () => {} };
  const system = new Store({ tables: new Tables(orm.em.fork()), views: new RecentViews(), ...noHooks }, SYSTEM);
  const held = cleanUp.move();
  return { config, system, migrate: () => migrate(orm), [Symbol.asyncDispose]: () => held.disposeAsync() };
}

export async function reachExisting(settings: Settings, env: NodeJS.ProcessEnv): Promise<Reached> {
  const { dataDir } = settings;
  if (env.DATABASE_URL || existsSync(join(dataDir, 'mariadb')) || isRunning(dataDir)) return reach(settings, env);
  throw new Failure(`There is no installation in ${dataDir}. Give this command the settings that Chordae runs with.`);
}

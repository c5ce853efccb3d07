import { SYSTEM } from '@chordae/domain/access/actor.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as pause } from 'node:timers/promises';
import { sealAuditEntries } from '../data/audit-chain.ts';
import { RecentViews } from '../data/audit-trail.ts';
import { connect } from '../data/database.ts';
import { takeLock } from '../data/lock.ts';
import { migrate } from '../data/migrate.ts';
import { Store, type StoreServices } from '../data/store.ts';
import { Tables } from '../data/tables.ts';
import type { PendingWrite, WriteHook } from '../data/write-hook.ts';
import type { Config } from './config.ts';
import type { Commit, Feature, Platform, Stop } from './feature.ts';
import { checkParts } from './health.ts';
import { createHttpApp } from './http/app.ts';
import { admitSockets, announce, createHub } from './hub/hub.ts';
import { trackRequests } from './http/in-flight.ts';
import { leadWhenChosen } from './processes/lead.ts';
import { createListener } from './http/listener.ts';
import { createLog } from './log.ts';
import { joinPeers } from './processes/peers.ts';
import { answersCalls, runsJobs } from './processes/roles.ts';
import { repeat } from './repeat.ts';
import { routeTable } from './http/route-table.ts';
import { requireSameKey } from './processes/same-key.ts';
import { startWorker } from './processes/worker.ts';

/** Migrates, starts every feature and listens. Answers how to stop it all. */
export async function startServer(config: Config, features: Feature[]): Promise<Stop> {
  const log = createLog(config.LOG_LEVEL);
  // Processes that start together take turns to migrate, and to make an empty installation's first records.
  await using _turn = await takeLock(config.DATABASE_URL, 'start');
  const orm = await connect(config.DATABASE_URL);
  // A restore needs Orthanc running and the database empty.
  if (config.ROLE !== 'orthanc') await migrate(orm);

  const hub = createHub(config);
  const hooks = features.flatMap((feature) => feature.hooks ?? []);
  async function runHooks(on: WriteHook['on'], entity: Entity, write: PendingWrite<Entity>): Promise<void> {
    for (const hook of hooks) if (hook.entity === entity && hook.on === on) await hook.run(write);
  }
  const services: StoreServices = {
    tables: new Tables(orm.em.fork()),
    views: new RecentViews(),
    beforeWrite: (entity, changes, before, store) => runHooks('write', entity, { changes, before, store, platform }),
    beforeRemove: (entity, before, store) => runHooks('remove', entity, { changes: {}, before, store, platform }),
    committed(writes) {
      const commits = writes.map(({ entity, row, changed }) => ({ entity, id: row.id, changed }));
      onCommit(commits);
      // Before the pages hear of it, so that whichever process they then ask knows.
      if (commits.length > 0) platform.peers?.tell(commits);
      announce(hub, writes);
    },
  };
  function onCommit(commits: Commit[]): void {
    for (const feature of features) feature.onCommit?.(commits, platform);
    if (commits.some(({ entity }) => entity === Job)) worker.wake();
  }
  function onMissed(): void {
    for (const feature of features) feature.onMissed?.(platform);
    // They connect again with the rights that they now have, and read afresh what they show.
    hub.local.disconnectSockets(true);
  }
  const storeFor: Platform['storeFor'] = (actor) => new Store(services, actor);
  const jobs = features.flatMap((feature) => feature.jobs ?? []);
  const platform: Platform = {
    config,
    log,
    hub,
    routes: routeTable(features),
    jobs,
    parts: () => checkParts(features, platform),
    storeFor,
    system: storeFor(SYSTEM),
  };

  await requireSameKey(platform);

  const requests = trackRequests(createHttpApp(platform).callback());
  const server = createListener(config, log, requests.listener);
  hub.attach(answersCalls(config) ? server : createServer());

  const worker = startWorker(platform, services.tables, runsJobs(config) ? jobs : []);
  if (config.VALKEY_URL) platform.peers = await joinPeers(config.VALKEY_URL, hub, log, { onCommit, onMissed });
  admitSockets(platform, features);
  const stops: Stop[] = [];
  for (const feature of features) {
    const stop = await feature.start?.(platform);
    if (stop) stops.unshift(stop);
  }
  const seal = (): Stop =>
    repeat('Sealing the audit trail', 1000, log, () => sealAuditEntries(config, services.tables)).stop;
  const leadWork = [seal, ...features.flatMap(({ lead }) => lead ?? [])];
  if (runsJobs(config)) stops.unshift(leadWhenChosen(platform, leadWork));
  await once(server.listen(config.PORT, config.HOST), 'listening');

  return async () => {
    server.close();
    const closed = hub.close();
    const patience = pause(config.SHUTDOWN_SECONDS * 1000, undefined, { ref: false });
    await Promise.all([Promise.race([requests.finish(), patience]), worker.stop(patience)]);
    server.closeAllConnections();
    for (const stop of stops) await stop();
    await closed;
    platform.peers?.close();
    await orm.close();
  };
}

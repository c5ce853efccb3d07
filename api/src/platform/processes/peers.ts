import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { Server } from 'socket.io';
import type { Commit } from '../feature.ts';
import type { Log } from '../log.ts';
import { countInValkey } from '../rate-limits.ts';

/** The other processes of this installation. */
export interface Peers {
  tell(commits: Commit[]): void;
  ping(): Promise<unknown>;
  close(): void;
}

interface Listeners {
  onCommit(commits: Commit[]): void;
  /** Valkey keeps no message, so some may have been lost while this process or another could not reach it. */
  onMissed(): void;
}

/** A Valkey that has stopped answering is then taken to be down. */
const SILENCE_MS = 5000;

const entities = new Map(ENTITIES.map((entity) => [entity.name, entity]));

/** Joins the hub's rooms and the rate limits with those of every process on the same Valkey. */
export async function joinPeers(url: string, hub: Server, log: Log, listeners: Listeners): Promise<Peers> {
  const [{ Redis }, { createAdapter }] = await Promise.all([import('ioredis'), import('@socket.io/redis-adapter')]);
  const retryStrategy = (): number => 500;
  // A request never waits for a Valkey that is down.
  const speaker = new Redis(url, {
    retryStrategy,
    enableOfflineQueue: false,
    socketTimeout: SILENCE_MS,
    maxRetriesPerRequest: 0,
  });
  const hearer = new Redis(url, { retryStrategy, maxRetriesPerRequest: null, keepAlive: 5000 });
  let isBehind = false;
  const publish = speaker.publish.bind(speaker) as (channel: string, message: Buffer) => Promise<number>;
  // The adapter ignores what `publish` answers, and a rejection would end the process.
  Object.assign(speaker, {
    publish: (channel: string, message: Buffer) => publish(channel, message).catch(fellBehind),
  });
  function fellBehind(error: unknown): void {
    if (!isBehind) log.warn({ err: error }, 'Valkey cannot be reached');
    isBehind = true;
  }
  async function catchUp(): Promise<void> {
    await Promise.all([speaker.ping(), hearer.status === 'ready' || Promise.reject(new Error('Not subscribed'))]);
    if (!isBehind) return;
    isBehind = false;
    log.info('Valkey is reached again');
    listeners.onMissed();
    hub.serverSideEmit('Missed');
  }
  for (const client of [speaker, hearer]) client.on('error', fellBehind).on('reconnecting', fellBehind);
  const watching = setInterval(() => void catchUp().catch(fellBehind), 1000);

  // Valkey's channels ignore the database number, which here keeps two installations apart.
  hub.adapter(createAdapter(speaker, hearer, { key: `chordae${speaker.options.db}` }));
  hub.on('Missed', () => listeners.onMissed());
  hub.on('Committed', (commits: (Omit<Commit, 'entity'> & { entity: string })[]) =>
    listeners.onCommit(commits.map((commit) => ({ ...commit, entity: entities.get(commit.entity)! }))),
  );
  countInValkey(speaker);
  await Promise.all(
    [speaker, hearer].map((client) => new Promise((tried) => client.once('ready', tried).once('close', tried))),
  );

  return {
    tell: (commits) =>
      hub.serverSideEmit(
        'Committed',
        commits.map((commit) => ({ ...commit, entity: commit.entity.name })),
      ),
    ping: () => speaker.ping(),
    close() {
      clearInterval(watching);
      countInValkey(undefined);
      speaker.disconnect();
      hearer.disconnect();
    },
  };
}

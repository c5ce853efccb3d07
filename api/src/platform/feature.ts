import type { Actor, UserActor } from '@chordae/domain/access/actor.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Server, Socket } from 'socket.io';
import type { Store } from '../data/store.ts';
import type { WriteHook } from '../data/write-hook.ts';
import type { Config } from './config.ts';
import type { JobDefinition } from './job.ts';
import type { Log } from './log.ts';
import type { Peers } from './processes/peers.ts';
import type { Route } from './route.ts';

export interface Platform {
  config: Config;
  log: Log;
  /** For work that no user asked for: arrivals and jobs. */
  system: Store;
  storeFor: (actor: Actor) => Store;
  hub: Server;
  /** Only where there is a Valkey. */
  peers?: Peers;
  /** In the order in which they are matched. */
  routes: Route[];
  jobs: JobDefinition<unknown>[];
  /** Asks each part that this process needs. */
  parts: () => Promise<Record<string, 'up' | 'down'>>;
}

/** All that reading a stored file takes, which a command has too. */
export type Stores = Pick<Platform, 'config' | 'system'>;

export interface Commit {
  entity: Entity;
  id: string;
  /** Of an update: the fields that it changed. */
  changed?: string[];
}

export type Stop = () => Promise<void> | void;

export interface Feature {
  routes?: Route[];
  jobs?: JobDefinition<unknown>[];
  hooks?: WriteHook[];
  /**
   * Runs in every process once the database is migrated, one process at a time and before its first request. May
   * answer how to stop what it started.
   */
  start?: (platform: Platform) => Promise<Stop | void> | Stop | void;
  /** Starts work that one process does for the whole installation. When that one ends, another worker takes over. */
  lead?: (platform: Platform) => Stop | void;
  /** What a transaction of any process wrote, once it has committed. */
  onCommit?: (commits: Commit[], platform: Platform) => void;
  /** Some of the other processes' commits may have gone unheard. */
  onMissed?: (platform: Platform) => void;
  /** By part name. A check throws while its part is down. */
  health?: Record<string, (platform: Platform) => Promise<unknown>>;
  /** A signed-in page connected to the hub. It is disconnected as soon as the user's rights change. */
  onSocket?: (socket: Socket, user: UserActor, platform: Platform) => void;
}

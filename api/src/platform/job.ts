import type { Store } from '../data/store.ts';
import type { Platform } from './feature.ts';

export interface JobContext {
  platform: Platform;
  /** From 1. */
  attempt: number;
  /** A throw now leaves the job failed, with no further attempt. */
  isLastAttempt: boolean;
  /** Aborted when the process is stopping. */
  signal: AbortSignal;
}

export interface JobDefinition<Payload> {
  kind: string;
  /** May run more than once for one payload, and must do no harm then. A throw retries it later. */
  run(payload: Payload, context: JobContext): Promise<void>;
  /** Before a person starts a failed job again, in that transaction. It throws to refuse. */
  beforeRetry?(payload: Payload, store: Store): Promise<void>;
  /** Default 10, with the delay growing from 1 s to 30 min. */
  maxAttempts?: number;
  /** How many run at once in one process. Default 2. */
  concurrency?: number;
  /** How many of those may share a lane, so that a dead party leaves room for the others. */
  laneConcurrency?: number;
}

export interface JobOptions {
  /** Jobs that share a key run one at a time, oldest first. */
  orderKey?: string;
  /** The id of the outside party that the job waits on. */
  lane?: string;
  delayMs?: number;
}

export function defineJob<Payload>(definition: JobDefinition<Payload>): JobDefinition<Payload> {
  return definition;
}

export function retryDelayMs(attempt: number): number {
  return Math.min(1000 * 3 ** (attempt - 1), 30 * 60_000);
}

/** For a job that waits on slow work elsewhere, and queues itself again: from 1 s to 5 min. */
export function nextCheckMs(checksMade: number): number {
  return Math.min(1000 * 2 ** checksMade, 5 * 60_000);
}

import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { fromNow } from '@chordae/domain/time.ts';
import { setMaxListeners } from 'node:events';
import { claimJob } from '../../data/job-claims.ts';
import type { Tables } from '../../data/tables.ts';
import type { Platform } from '../feature.ts';
import { retryDelayMs, type JobDefinition } from '../job.ts';
import { describeError, logContext } from '../log.ts';
import { jobSeconds } from '../metrics.ts';
import { outageOf } from '../outage.ts';
import { repeat } from '../repeat.ts';

const LEASE_MS = 20_000;
const POLL_MS = 500;
const OUTAGE_RETRY_MS = 5000;

export interface Worker {
  wake: () => void;
  /** Takes no more jobs, and lets those under way finish until patience ends. One that is then cut off runs again. */
  stop: (patience: Promise<unknown>) => Promise<void>;
}

export function startWorker(platform: Platform, tables: Tables, definitions: JobDefinition<unknown>[]): Worker {
  const { log } = platform;
  const running = new Map<Row<typeof Job>, Promise<void>>();
  const stopping = new AbortController();
  let isClaiming = true;
  setMaxListeners(0, stopping.signal);

  async function run(job: Row<typeof Job>, definition: JobDefinition<unknown>): Promise<void> {
    const isLastAttempt = job.attempts >= (definition.maxAttempts ?? 10);
    const lease = repeat('Renewing a lease', LEASE_MS / 4, log, () =>
      tables.update(Job, job.id, { runAt: fromNow(LEASE_MS) }),
    );
    const timed = jobSeconds.startTimer({ kind: job.kind });
    try {
      await definition
        .run(job.payload, { platform, attempt: job.attempts, isLastAttempt, signal: stopping.signal })
        .finally(lease.stop);
      await tables.delete(Job, job.id);
      log.debug({ ms: Math.round(timed({ outcome: 'done' }) * 1000) }, 'A job is done');
    } catch (error) {
      // A stop or a full disk is not the job's fault, and costs it no attempt.
      const putBack = (delayMs: number): Promise<void> =>
        tables.update(Job, job.id, { runAt: fromNow(delayMs), running: false, attempts: job.attempts - 1 });
      if (stopping.signal.aborted) return putBack(0);
      timed({ outcome: 'failed' });
      log.warn({ err: error, attempt: job.attempts }, 'A job failed');
      if (outageOf(error)) return putBack(OUTAGE_RETRY_MS);
      await tables.update(Job, job.id, {
        status: isLastAttempt ? 'FAILED' : 'WAITING',
        runAt: fromNow(retryDelayMs(job.attempts)),
        running: false,
        lastError: describeError(error).slice(0, 1000),
      });
    }
  }

  function hasRoom({ kind, concurrency = 2 }: JobDefinition<unknown>): boolean {
    return [...running.keys()].filter((job) => job.kind === kind).length < concurrency;
  }

  function fullLanes(): string[] {
    const limitOf = (job: Row<typeof Job>): number =>
      definitions.find(({ kind }) => kind === job.kind)?.laneConcurrency ?? Infinity;
    return [...Map.groupBy(running.keys(), ({ lane }) => lane)].flatMap(([lane, jobs]) =>
      lane && jobs.some((job) => jobs.length >= limitOf(job)) ? [lane] : [],
    );
  }

  const claiming = repeat('Claiming jobs', POLL_MS, log, async () => {
    while (isClaiming) {
      const open = definitions.filter(hasRoom);
      const job =
        open.length > 0 &&
        (await claimJob(
          tables,
          open.map(({ kind }) => kind),
          fullLanes(),
          fromNow(LEASE_MS),
        ));
      if (!job) return;
      const definition = open.find(({ kind }) => kind === job.kind) as JobDefinition<unknown>;
      const ended = logContext
        .run({ job: job.id, kind: job.kind }, () => run(job, definition))
        .catch((error: unknown) => log.warn({ err: error, job: job.id }, 'The end of a job was not recorded'))
        .finally(() => {
          running.delete(job);
          claiming.wake();
        });
      running.set(job, ended);
    }
  });

  return {
    wake: claiming.wake,
    stop: async (patience) => {
      isClaiming = false;
      await Promise.race([claiming.stop().then(() => Promise.all(running.values())), patience]);
      stopping.abort();
      await Promise.all(running.values());
    },
  };
}

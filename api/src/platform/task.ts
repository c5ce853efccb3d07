import { Task, type TaskOf } from '@chordae/domain/entities/tasks.ts';
import { ApiError, forbidden, isRefusal, publicMessage } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import { setTimeout as pause } from 'node:timers/promises';
import type { Store } from '../data/store.ts';
import type { Platform } from './feature.ts';
import { defineJob, type JobDefinition } from './job.ts';

export interface TaskContext {
  taskId: string;
  /** Elevated, and audited as the person who started the task. The call that starts it checks their rights. */
  store: Store;
  platform: Platform;
  /** Cheap enough to call for every item, and seen at once even from inside a transaction. */
  progress: (done: number, total: number) => Promise<void>;
  signal: AbortSignal;
}

interface TaskDefinition<Payload, Result> {
  kind: string;
  /** It runs in one transaction with its own ending, so it happens wholly and once. Otherwise it must be repeatable. */
  atomic?: true;
  concurrency?: number;
  /** An ApiError below 500 fails the task with that message. Anything else is tried again. */
  run(payload: Payload, context: TaskContext): Promise<Result>;
  /** Once its ending is recorded, and not before: until then it may have to run again. */
  cleanUp?(payload: Payload, platform: Platform): Promise<void>;
}

interface Started<Payload> {
  taskId: string;
  starter: { kind: 'user' | 'device'; id: string; name: string };
  payload: Payload;
}

export interface TaskJob<Payload, Result> extends JobDefinition<Started<Payload>> {
  /** It begins once the store's transaction has committed. */
  start(store: Store, payload: Payload): Promise<TaskOf<Result>>;
}

const PROGRESS_MS = 150;

/** A job whose progress and result its starter can read at `/api/entity/TaskEntity/{id}`. List it among a feature's jobs. */
export function defineTask<Payload, Result>(definition: TaskDefinition<Payload, Result>): TaskJob<Payload, Result> {
  const job = defineJob<Started<Payload>>({
    kind: definition.kind,
    concurrency: definition.concurrency,
    maxAttempts: 4,
    async run({ taskId, starter, payload }, { platform, signal, isLastAttempt }) {
      const { system } = platform;
      const isRunning = (store: Store): Promise<boolean> =>
        store.transaction(async (tx) => (await tx.find(Task, { id: taskId }, { lock: true }))?.status === 'RUNNING');
      if (!(await isRunning(system))) return definition.cleanUp?.(payload, platform);
      let reported = Date.now();
      async function progress(done: number, total: number): Promise<void> {
        signal.throwIfAborted();
        if (Date.now() - reported < PROGRESS_MS) return;
        reported = Date.now();
        await system.update(Task, taskId, { done, total });
      }
      async function work(store: Store): Promise<void> {
        const result = await definition.run(payload, { taskId, store, platform, progress, signal });
        if (!(await isRunning(store))) throw new ApiError(409, 'ENDED', 'Another worker has ended this task.');
        await store.update(Task, taskId, { status: 'DONE', result });
      }
      const store = platform
        .storeFor({ ...starter, superAdmin: false, userType: null, sites: [], siteId: '' })
        .elevated();
      try {
        await (definition.atomic ? store.transaction(work) : work(store));
      } catch (error) {
        if (!isRefusal(error) && (!isLastAttempt || signal.aborted)) throw error;
        if (!isRefusal(error)) platform.log.error({ err: error, kind: definition.kind }, 'A task failed');
        const problem = publicMessage(error);
        if (await isRunning(system)) await system.update(Task, taskId, { status: 'FAILED', problem });
      }
      await definition.cleanUp?.(payload, platform);
    },
  });
  return {
    ...job,
    start: (caller, payload) =>
      caller.transaction(async (store) => {
        const { actor } = store;
        if (actor.kind !== 'user' && actor.kind !== 'device') throw forbidden();
        const task = await store.elevated().create(Task, { userId: actor.id, kind: job.kind });
        const starter = { kind: actor.kind, id: actor.id, name: actor.name };
        await store.enqueue(job, { taskId: task.id, starter, payload });
        return task as TaskOf<Result>;
      }),
  };
}

/** A call's answer: 200 with the task if it ends within the wait, 202 if it goes on, or the refusal that ended it. */
export async function answerTask<Result>(
  { ctx, platform }: { ctx: Context; platform: Platform },
  { id }: { id: string },
  waitMs = 1000,
): Promise<TaskOf<Result>> {
  const started = Date.now();
  for (;;) {
    await pause(10 + (Date.now() - started) / 10);
    const task = (await platform.system.get(Task, id)) as TaskOf<Result>;
    if (task.status === 'FAILED') throw new ApiError(422, 'TASK_FAILED', task.problem ?? '');
    if (task.status === 'RUNNING' && Date.now() - started < waitMs) continue;
    ctx.status = task.status === 'DONE' ? 200 : 202;
    return task;
  }
}

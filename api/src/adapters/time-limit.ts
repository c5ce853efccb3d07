import { createContext, Script } from 'node:vm';

const [script, context] = [new Script('work()'), createContext()];

/** Runs work that never yields, and cuts it off when its time is up. */
export function runFor<Result>(ms: number, work: () => Result): Result {
  context.work = work;
  try {
    return script.runInContext(context, { timeout: Math.ceil(ms) }) as Result;
  } finally {
    context.work = undefined;
  }
}

export const isTimeUp = (error: unknown): boolean =>
  (error as NodeJS.ErrnoException | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';

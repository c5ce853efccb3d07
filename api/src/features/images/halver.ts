import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { HalvingOrder } from './halve-frames.ts';

const IDLE_MS = 60_000;
const TIME_LIMIT_MS = 5 * 60_000;

/** Kept between clips: starting a program holds up every call, for longer the more memory the server has. */
let halver: ChildProcess | undefined;
let ending: NodeJS.Timeout | undefined;

export function stopHalver(): void {
  clearTimeout(ending);
  halver?.kill('SIGKILL');
  halver = undefined;
}

/** One order at a time. */
export async function halve(order: HalvingOrder): Promise<void> {
  clearTimeout(ending);
  if (!halver?.connected)
    halver = fork(new URL('./halve-frames.ts', import.meta.url), {
      execPath: 'chrt',
      execArgv: ['--idle', '0', process.execPath],
    });
  const ended = new AbortController();
  const onExit = (): void => ended.abort(new Error('The program that halves frames stopped'));
  const child = halver.once('exit', onExit);
  ending = setTimeout(stopHalver, TIME_LIMIT_MS);
  try {
    child.send(order);
    const [failure] = await once(child, 'message', { signal: ended.signal });
    if (failure) throw Object.assign(new Error(), failure);
  } finally {
    child.off('exit', onExit);
    clearTimeout(ending);
    ending = setTimeout(stopHalver, IDLE_MS).unref();
  }
}

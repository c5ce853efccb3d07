import { DriverException } from '@mikro-orm/core';
import { AsyncLocalStorage } from 'node:async_hooks';
import { pino, type Logger } from 'pino';

export type Log = Logger;

/** What every line says of the request or the job that it was written for. */
export const logContext = new AsyncLocalStorage<{ requestId: string } | { job: string; kind: string }>();

/** From the first opening quotation mark to the end, since a name may itself hold one. */
const QUOTED = /(?<![\p{L}\d])['"‘“].*/su;

/** An error in words that are safe to log. Libraries quote what they failed on: a value, a text or a file's name. */
export function describeError(error: unknown): string {
  if (error instanceof DriverException) return `${error.name} ${error.code ?? ''}`.trim();
  return error instanceof Error ? `${error.name}: ${error.message.replace(QUOTED, '…')}` : 'Unknown error';
}

function serializeError(error: unknown): object {
  const frames = error instanceof Error ? error.stack?.split('\n').filter((line) => /^\s+at /.test(line)) : undefined;
  return { message: describeError(error), at: frames?.slice(0, 8).map((line) => line.trim()) };
}

/** Log ids, never names or findings. Pass an error as `{ err }`. */
export function createLog(level: string): Log {
  return pino({
    level,
    base: undefined,
    timestamp: pino.stdTimeFunctions.isoTime,
    formatters: { level: (label) => ({ level: label }) },
    mixin: () => ({ ...logContext.getStore() }),
    serializers: { err: serializeError },
  });
}

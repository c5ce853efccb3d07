import { ApiError } from '@chordae/domain/errors.ts';
import { DriverException } from '@mikro-orm/core';
import { setTimeout as pause } from 'node:timers/promises';
import type { Config } from './config.ts';
import { diskSpace } from './disk.ts';

const NO_ROOM = /^(ENOSPC|EDQUOT|ER_RECORD_FILE_FULL|ER_DISK_FULL)\b/;
const NO_DATABASE = /^(ECONNREFUSED|ECONNRESET|ENOENT|EPIPE|ETIMEDOUT|PROTOCOL_CONNECTION_LOST|ER_SERVER_SHUTDOWN)$/;

const diskFull = (): ApiError =>
  new ApiError(507, 'DISK_FULL', "The server's disk is full. Tell an administrator, and then try again.");

/** Before an image is stored. The rest of the disk is for the database and for reports. */
export async function demandRoom({ DATA_DIR, DISK_RESERVE_MB }: Config): Promise<void> {
  if ((await diskSpace(DATA_DIR)).freeBytes < DISK_RESERVE_MB * 1e6) throw diskFull();
}

/** What to say of an error that is the machine's fault and will pass, so that the same work is worth trying again. */
export function outageOf(error: unknown): ApiError | undefined {
  if (!(error instanceof Error)) return undefined;
  if (error instanceof ApiError) return error.code === 'DISK_FULL' ? error : undefined;
  // An error from a thread has kept only its message, which begins with the code.
  const { code = error.message } = error as NodeJS.ErrnoException;
  if (NO_ROOM.test(code)) return diskFull();
  if (error instanceof DriverException && NO_DATABASE.test(code))
    return new ApiError(503, 'DATABASE_DOWN', 'The database is not answering. Try again in a moment.');
  return undefined;
}

/** For recording what has happened outside, where starting the job again would make it happen twice. */
export async function outlasting<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  for (; ; await pause(500, undefined, { signal })) {
    try {
      return await work();
    } catch (error) {
      if (!outageOf(error)) throw error;
    }
  }
}

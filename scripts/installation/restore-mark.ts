import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Failure } from '../failure.ts';

/** Lies in the data folder from the start of a restore to its end. */
export const RESTORE_MARK = 'restore-unfinished';

export function refuseUnfinishedRestore(dataDir: string): void {
  if (existsSync(join(dataDir, RESTORE_MARK)))
    throw new Failure(
      `The restore into ${dataDir} has not finished. If it was cut short, empty the folder and restore again.`,
    );
}

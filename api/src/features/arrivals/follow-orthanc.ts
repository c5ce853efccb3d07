import { setTimeout as pause } from 'node:timers/promises';
import {
  CHANGES_READ,
  listChanges,
  newestChange,
  receptionOf,
  type Reception,
} from '../../adapters/orthanc/changes.ts';
import { readSetting, writeSetting } from '../../data/settings.ts';
import type { Platform } from '../../platform/feature.ts';
import { repeat, type Repeating } from '../../platform/repeat.ts';
import { receive, retryReception } from './receive.ts';

const POLL_MS = 150;
const TURN_MS = 5000;

/** The cursor moves only past files that are dealt with, so a stop at any moment repeats some and misses none. */
export function followOrthanc(platform: Platform): Repeating {
  const { system, config, log } = platform;
  let cursor: number | undefined;

  const following = repeat('Reading from Orthanc', POLL_MS, log, async () => {
    cursor ??= Number((await readSetting(system, CHANGES_READ)) ?? 0);
    const { Changes: changes, Done: done, Last: newest } = await listChanges(config, cursor);
    if (changes.length === 0 && newest < cursor) {
      log.warn('Orthanc has fewer changes than were read from it, as after a restore. All of them are read again.');
      cursor = 0;
    }
    for (const change of changes) {
      const reception = await receptionOf(config, change);
      if (reception) await receiveInTurn(platform, reception);
    }
    const last = changes.at(-1);
    if (!last) return;
    await writeSetting(system, CHANGES_READ, String(last.Seq));
    cursor = last.Seq;
    if (!done) following.wake();
  });
  return following;
}

/** Resolves once every file that Orthanc has by now has had its turn. */
export async function caughtUpWithOrthanc({ system, config }: Platform, signal: AbortSignal): Promise<void> {
  const newest = await newestChange(config);
  while (Number((await readSetting(system, CHANGES_READ)) ?? 0) < newest)
    await pause(POLL_MS / 3, undefined, { signal });
}

/** A file that fails, or outlasts its turn, becomes a job, and the files behind it go ahead. */
async function receiveInTurn(platform: Platform, reception: Reception): Promise<void> {
  const received = receive(platform, reception).then(
    () => true,
    (error: unknown) => {
      platform.log.warn(
        { err: error, storeKey: reception.storeKey },
        'A file could not be taken in, and will be tried again',
      );
      return false;
    },
  );
  if (await Promise.race([received, pause(TURN_MS, false, { ref: false })])) return;
  await platform.system.enqueue(retryReception, reception);
}

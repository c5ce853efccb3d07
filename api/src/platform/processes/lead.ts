import { takeLock } from '../../data/lock.ts';
import type { Platform, Stop } from '../feature.ts';
import { repeat } from '../repeat.ts';

const RETRY_MS = 500;

/** Does the work while this process holds the lead, and waits for the lead whenever it does not. */
export function leadWhenChosen(platform: Platform, work: ((platform: Platform) => Stop | void)[]): Stop {
  const stopping = new AbortController();
  let resign: (() => void) | undefined;
  const leading = repeat('Taking the lead', RETRY_MS, platform.log, async () => {
    await using lock = await takeLock(platform.config.DATABASE_URL, 'lead', stopping.signal);
    if (stopping.signal.aborted) return;
    if (platform.config.ROLE) platform.log.info('This worker now leads');
    const stops = work.map((start) => start(platform));
    await new Promise<unknown>((ended) => {
      resign = () => ended(undefined);
      void lock.lost.then(ended);
    });
    await Promise.all(stops.map(async (stop) => stop?.()));
  });
  return () => {
    const stopped = leading.stop();
    stopping.abort();
    resign?.();
    return stopped;
  };
}

import { Process } from '@chordae/domain/entities/processes.ts';
import { fromNow, HOUR_MS, nowIso } from '@chordae/domain/time.ts';
import { hostname } from 'node:os';
import manifest from '../../../package.json' with { type: 'json' };
import { diskSpace } from '../../platform/disk.ts';
import type { Platform, Stop } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';

const BEAT_MS = 15_000;
/** A machine that was replaced never comes back under its name. */
const FORGOTTEN_MS = HOUR_MS;

export const processName = ({ config }: Platform): string => `${hostname()}:${config.PORT}`;

/** Keeps this process's row up to date, so that any other can show the whole installation. */
export function startHeartbeat(platform: Platform): Stop {
  const { system, config, log } = platform;
  const name = processName(platform);
  const own = { role: config.ROLE ?? null, version: manifest.version, started: nowIso() };
  async function forget(where: object): Promise<void> {
    for (const id of await system.ids(Process, { where })) await system.remove(Process, id);
  }
  const beating = repeat('Reporting in', BEAT_MS, log, async () => {
    const parts = await platform.parts();
    const partsDown = Object.keys(parts).filter((part) => parts[part] === 'down');
    const beat = { ...own, ...(await diskSpace(config.DATA_DIR)), partsDown, lastHeard: nowIso() };
    const known = await system.find(Process, { name });
    await (known ? system.update(Process, known.id, beat) : system.create(Process, { name, ...beat }));
    await forget({ lastHeard: { $lt: fromNow(-FORGOTTEN_MS) } });
  });
  return async () => {
    await beating.stop();
    await forget({ name }).catch((error: unknown) => log.warn({ err: error }, 'This process could not sign off'));
  };
}

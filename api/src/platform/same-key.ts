import { readSetting, writeSetting } from '../data/settings.ts';
import { SettingsError } from './config.ts';
import type { Platform } from './feature.ts';
import { keyedHasher } from './secrets.ts';

const NAME = 'keyCheck';

/** A process with a mistyped key would seal what no other can open. */
export async function requireSameKey({ system, config }: Platform): Promise<void> {
  if (config.ROLE === 'orthanc') return;
  const [ours, first] = [keyedHasher(config, NAME)('').toString('hex'), await readSetting(system, NAME)];
  if (!first) await writeSetting(system, NAME, ours);
  else if (config.SECRET_KEY && first !== ours)
    throw new SettingsError('SECRET_KEY is not the key that this database was first started with.');
}

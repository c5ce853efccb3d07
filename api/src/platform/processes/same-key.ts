import { readSetting, writeSetting } from '../../data/settings.ts';
import { SettingsError } from '../config.ts';
import type { Stores } from '../feature.ts';
import { hasKey, keyedHasher } from '../secrets.ts';

const NAME = 'keyCheck';

/** A process with a mistyped or a new key would seal what no other can open, and break the audit trail for good. */
export async function requireSameKey({ system, config }: Stores): Promise<void> {
  if (config.ROLE === 'orthanc') return;
  const ours = (): string => keyedHasher(config, NAME)('').toString('hex');
  const first = await readSetting(system, NAME);
  if (!first) return writeSetting(system, NAME, ours());
  if (hasKey(config) && first === ours()) return;
  throw new SettingsError(
    config.SECRET_KEY
      ? 'SECRET_KEY is not the key that this database was first started with.'
      : `The key that this database was first started with is not in ${config.DATA_DIR}. Put its secret.key back, or set SECRET_KEY.`,
  );
}

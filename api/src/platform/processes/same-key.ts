import { readSetting, writeSetting } from '../../data/settings.ts';
import { SettingsError, type Config } from '../config.ts';
import type { Stores } from '../feature.ts';
import { hasKey, keyedHasher } from '../secrets.ts';

const NAME = 'keyCheck';

const checkOf = (config: Config): string => keyedHasher(config, NAME)('').toString('hex');

export const adoptKey = ({ system, config }: Stores): Promise<void> => writeSetting(system, NAME, checkOf(config));

export const hasSameKey = async ({ system, config }: Stores): Promise<boolean> =>
  hasKey(config) && (await readSetting(system, NAME)) === checkOf(config);

/** A process with a mistyped or a new key would seal what no other can open, and break the audit trail for good. */
export async function requireSameKey({ system, config }: Stores): Promise<void> {
  if (config.ROLE === 'orthanc') return;
  if (!(await readSetting(system, NAME))) return adoptKey({ system, config });
  if (await hasSameKey({ system, config })) return;
  const problem = config.SECRET_KEY
    ? 'SECRET_KEY is not the key that this database was first started with.'
    : `The key that this database was first started with is not in ${config.DATA_DIR}. Put its secret.key back, or set SECRET_KEY.`;
  throw new SettingsError(
    `${problem} Every backup holds the key. If it is lost for good, run the command replace-key.`,
  );
}

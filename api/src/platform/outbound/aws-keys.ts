import { invalidField } from '@chordae/domain/errors.ts';
import type { Config } from '../config.ts';
import { unseal } from '../secrets.ts';
import { checkUrl } from './entered.ts';

interface AwsKeys {
  accessKeyId: string | null;
  secretAccessKey: string | null;
}

export const openedKeys = (config: Config, { accessKeyId, secretAccessKey }: AwsKeys): AwsKeys => ({
  accessKeyId: accessKeyId && unseal(config, accessKeyId),
  secretAccessKey: secretAccessKey && unseal(config, secretAccessKey),
});

/** For a write hook. This machine's own AWS role is never used towards another server. */
export async function checkAwsAccess(
  config: Config,
  { accessKeyId, secretAccessKey }: Partial<AwsKeys>,
  endpoints: Record<string, string | null | undefined>,
): Promise<void> {
  for (const [field, url] of Object.entries(endpoints)) if (url) await checkUrl(config, field, url);
  if ((accessKeyId || Object.values(endpoints).some(Boolean)) && !(accessKeyId && secretAccessKey))
    throw invalidField(accessKeyId ? 'secretAccessKey' : 'accessKeyId', 'This server needs both keys.');
}

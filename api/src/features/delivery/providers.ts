import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import { invalid, invalidField } from '@chordae/domain/errors.ts';
import { chmod, mkdir } from 'node:fs/promises';
import { beforeWrite, type WriteHook } from '../../data/write-hook.ts';
import { exchangeFolder } from '../../platform/config.ts';
import type { Platform } from '../../platform/feature.ts';
import { checkAwsAccess, openedKeys } from '../../platform/outbound/aws-keys.ts';
import { checkCertificate, checkEndpoint, checkFolder, isFolderName } from '../../platform/outbound/entered.ts';
import { whyUnshared } from '../../platform/processes/roles.ts';
import type { Acknowledgement } from './acknowledgement.ts';
import { recordAcknowledgement } from './record-outcome.ts';
import { bucketTransport } from './transports/bucket.ts';
import { folderTransport } from './transports/folder.ts';
import { mllpTransport } from './transports/mllp.ts';
import type { Transport } from './transports/transport.ts';

export type Provider = Row<typeof HL7Provider>;

const SILENCE_LIMIT_MS = 30_000;
const NEEDED = { MLLP: ['host', 'port'], FOLDER: [], S3: ['bucket'] } as const;

/** For a provider read with the system's rights, which has its secret. */
export function transportOf(provider: Provider, platform: Platform): Transport {
  const { config, log } = platform;
  const { transport, host, port, tls, trustedCertificate, outFolder, ackFolder, bucket } = provider;
  if (transport === 'FOLDER') return folderTransport(exchangeFolder(config), outFolder, ackFolder);
  if (transport === 'S3')
    return bucketTransport(config, { ...provider, bucket: bucket as string, ...openedKeys(config, provider) });
  const onLateAnswer = (late: Acknowledgement): void =>
    void recordAcknowledgement(platform, late).catch((error: unknown) =>
      log.error({ err: error }, 'An acknowledgement was not recorded'),
    );
  const secure = tls ? { ca: trustedCertificate ?? undefined } : undefined;
  return mllpTransport(
    config,
    { host: host as string, port: port as number, tls: secure, silenceLimitMs: SILENCE_LIMIT_MS },
    onLateAnswer,
  );
}

export const checkProvider: WriteHook = beforeWrite(HL7Provider, async ({ changes, before, platform: { config } }) => {
  if (Object.keys(changes).every((name) => name === 'unreachableSince')) return;
  const provider = { transport: 'MLLP' as const, outFolder: 'out', ackFolder: 'ack', ...before, ...changes };
  const { transport, host, port, outFolder, ackFolder, endpoint } = provider;
  const missing = NEEDED[transport].filter((name) => !provider[name]);
  if (missing.length > 0) throw invalid(missing.map((field) => ({ field, message: 'This transport needs it' })));
  checkCertificate('trustedCertificate', changes.trustedCertificate);
  for (const field of ['outFolder', 'ackFolder'] as const) {
    if (!isFolderName(provider[field]))
      throw invalidField(field, 'Name a folder inside the exchange folder or the bucket, such as hl7/out.');
  }
  if (`${outFolder}/`.startsWith(`${ackFolder}/`))
    throw invalidField('ackFolder', 'Acknowledgements need a folder of their own.');
  if (host && port) await checkEndpoint(config, 'host', { host, port });
  await checkAwsAccess(config, provider, { endpoint });

  const unshared = transport === 'FOLDER' && whyUnshared(config, 'EXCHANGE_DIR');
  if (unshared) throw invalidField('transport', unshared);
  for (const field of transport === 'FOLDER' ? (['outFolder', 'ackFolder'] as const) : []) {
    const path = checkFolder(exchangeFolder(config), field, provider[field]);
    if (await mkdir(path, { recursive: true })) await chmod(path, 0o2770);
  }
});

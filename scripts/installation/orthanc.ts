import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { databaseAddress } from '../../api/src/data/address.ts';
import { DISK_RESERVE_MB } from '../../api/src/platform/disk.ts';
import { Failure } from '../failure.ts';
import { inRoot } from '../paths.ts';
import { answers } from './answers.ts';
import { logFile } from './log-file.ts';
import type { PartDefinition } from './part.ts';
import { ALL_ADDRESSES, freePort, requireFreePort } from './ports.ts';
import { readPort, type Settings } from './settings.ts';

export interface OrthancAccess {
  url: string;
  user: string;
  password: string;
}

const MYSQL_INDEX = '/usr/share/orthanc/plugins/libOrthancMySQLIndex.so';

export const worklistFolder = (dataDir: string): string => join(dataDir, 'worklists');

export const luaScripts = (...names: string[]): string[] =>
  [...names, 'nesting'].map((name) => inRoot(`orthanc-config/${name}.lua`));

/** An Orthanc that only this process uses gets a new port and password at each start. */
export async function orthancAccess(env: NodeJS.ProcessEnv): Promise<OrthancAccess> {
  const user = env.ORTHANC_USER || 'chordae';
  const password = env.ORTHANC_PASSWORD || randomBytes(24).toString('hex');
  if (env.ORTHANC_URL) return { url: env.ORTHANC_URL.replace(/\/$/, ''), user, password };
  const port = env.ROLE === 'orthanc' ? readPort(env, 'ORTHANC_PORT', 8042) : await freePort();
  await requireFreePort('ORTHANC_PORT', port, ALL_ADDRESSES);
  return { url: `http://127.0.0.1:${port}`, user, password };
}

function indexIn(databaseUrl: string, plugins: string[]): object {
  if (!existsSync(MYSQL_INDEX)) throw new Failure('ORTHANC_DATABASE_URL needs the Debian package orthanc-mysql.');
  const { host, port, user, password, database, socketPath, ssl } = databaseAddress(databaseUrl);
  const server = {
    Host: socketPath ? 'localhost' : host,
    Port: port,
    UnixSocket: socketPath ?? '',
    EnableSsl: Boolean(ssl),
  };
  return {
    Plugins: [...plugins, MYSQL_INDEX],
    MySQL: { EnableIndex: true, ...server, Username: user, Password: password, Database: database },
  };
}

/**
 * Orthanc quotes patient ids and tag values in its warnings. Each message is kept only up to the first place where a
 * value could begin; its source file and line still identify it. Lines that continue a message are dropped.
 */
export function withoutValues(line: string): string | undefined {
  return /^[EWIT]\d{4} [\d:.]+ [\w.]+:\d+\] [A-Za-z ,'-]*/.exec(line)?.[0].trimEnd();
}

export function orthanc(
  { dataDir, dicomPort, dicomTls }: Settings,
  runDir: string,
  access: OrthancAccess,
  env: NodeJS.ProcessEnv,
  overrides: object = {},
): PartDefinition {
  const folder = inRoot('orthanc-config');
  const standard: { Plugins: string[] } = JSON.parse(readFileSync(join(folder, 'server.json'), 'utf8'));
  const configuration = {
    ...standard,
    ...(env.ORTHANC_DATABASE_URL && indexIn(env.ORTHANC_DATABASE_URL, standard.Plugins)),
    RemoteAccessAllowed: env.ROLE === 'orthanc',
    StorageDirectory: join(dataDir, 'orthanc'),
    IndexDirectory: join(dataDir, 'orthanc'),
    Worklists: { Enable: true, Database: worklistFolder(dataDir) },
    DiskReserveMB: Number(env.DISK_RESERVE_MB || DISK_RESERVE_MB),
    DicomPort: dicomPort,
    ...(dicomTls && {
      DicomTlsEnabled: true,
      DicomTlsCertificate: dicomTls.cert,
      DicomTlsPrivateKey: dicomTls.key,
      // Orthanc wants a file even when it asks no cart for a certificate.
      DicomTlsTrustedCertificates: dicomTls.trusted ?? dicomTls.cert,
      DicomTlsRemoteCertificateRequired: Boolean(dicomTls.trusted),
    }),
    HttpPort: Number(new URL(access.url).port),
    RegisteredUsers: { [access.user]: access.password },
    LuaScripts: luaScripts('disk-reserve', 'keep-displaced', 'worklist'),
    ...overrides,
  };
  const path = join(runDir, 'orthanc.json');
  writeFileSync(path, JSON.stringify(configuration, null, 2), { mode: 0o600 });
  const authorization = `Basic ${btoa(`${access.user}:${access.password}`)}`;
  return {
    name: 'Orthanc',
    command: ['Orthanc', path],
    isReady: () => answers(`${access.url}/system`, { authorization }),
    redact: withoutValues,
    log: logFile(dataDir, 'orthanc'),
  };
}

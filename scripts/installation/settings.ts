import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { resolve } from 'node:path';
import { createSecureContext } from 'node:tls';
import { Failure } from '../failure.ts';

export interface Settings {
  host: string;
  port: number;
  dicomPort: number;
  hl7Port: number;
  dataDir: string;
  https?: boolean;
  /** Paths of PEM files. */
  dicomTls?: { cert: string; key: string; trusted?: string };
}

export function readPort(env: NodeJS.ProcessEnv, name: string, standard: number): number {
  const text = env[name] || String(standard);
  const port = Number(text);
  if (/^\d+$/.test(text) && port >= 1 && port <= 65535) return port;
  throw new Failure(`${name} must be a port number from 1 to 65535, not "${text}".`);
}

const NEEDED_BY_ROLE: Record<string, string[]> = {
  api: ['DATABASE_URL', 'ORTHANC_URL', 'VALKEY_URL'],
  worker: ['DATABASE_URL', 'ORTHANC_URL', 'VALKEY_URL'],
  orthanc: ['DATABASE_URL', 'ORTHANC_PASSWORD'],
};

/** A process with a role would otherwise start a private database or Orthanc, and be an installation by itself. */
export function requireSharedParts(env: NodeJS.ProcessEnv): void {
  const missing = NEEDED_BY_ROLE[env.ROLE ?? '']?.filter((name) => !env[name]) ?? [];
  if (missing.length > 0) throw new Failure(`ROLE=${env.ROLE} also needs ${missing.join(' and ')}.`);
  if (env.ORTHANC_URL && env.ROLE === 'orthanc')
    throw new Failure('ROLE=orthanc runs Orthanc itself. Leave ORTHANC_URL out.');
  if (env.ORTHANC_URL && !env.ORTHANC_PASSWORD) throw new Failure('ORTHANC_URL also needs ORTHANC_PASSWORD.');
}

/** Orthanc would only say that it cannot start. */
function readDicomTls(env: NodeJS.ProcessEnv): Settings['dicomTls'] {
  const { DICOM_TLS_CERT_FILE: cert, DICOM_TLS_KEY_FILE: key, DICOM_TLS_CA_FILE: trusted } = env;
  if (!cert || !key) return undefined;
  try {
    createSecureContext({ cert: readFileSync(cert), key: readFileSync(key) });
    if (trusted) createSecureContext({ cert: readFileSync(trusted) });
  } catch (error) {
    throw new Failure(`The DICOM_TLS_ files must hold certificates and the key, in PEM: ${(error as Error).message}`);
  }
  return { cert, key, trusted: trusted || undefined };
}

export function readSettings(env: NodeJS.ProcessEnv, standardDataDir: string): Settings {
  const port = readPort(env, 'PORT', 8080);
  const dicomPort = readPort(env, 'DICOM_PORT', 4242);
  const hl7Port = readPort(env, 'HL7_PORT', 2575);
  if (new Set([port, dicomPort, hl7Port]).size < 3) {
    throw new Failure(`PORT (${port}), DICOM_PORT (${dicomPort}) and HL7_PORT (${hl7Port}) must all differ.`);
  }
  const tls = { https: Boolean(env.TLS_CERT_FILE), dicomTls: readDicomTls(env) };
  // npm runs scripts in the project's root; a relative path means where the user typed the command.
  const dataDir = env.DATA_DIR ? resolve(env.INIT_CWD ?? '', env.DATA_DIR) : standardDataDir;
  return { host: env.HOST || '127.0.0.1', port, dicomPort, hl7Port, dataDir, ...tls };
}

/** The address at which this machine reaches the API. */
export function localUrl({ host, port, https }: Settings): string {
  const scheme = https ? 'https' : 'http';
  if (host === '0.0.0.0' || host === '::') return `${scheme}://127.0.0.1:${port}`;
  return `${scheme}://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}

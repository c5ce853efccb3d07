import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { freePort } from '../../scripts/installation/ports.ts';
import { readSettings } from '../../scripts/installation/settings.ts';
import { addressesFile, prepareStack, type Addresses, type PartName } from '../../scripts/installation/stack.ts';
import { mysql } from './mysql.ts';

export interface Installation extends Addresses {
  admin: { email: string; password: string };
}

export interface OwnInstallation extends Installation {
  /** Everything that the launcher and the API have printed. */
  output: () => string;
  /** Stops a part until `startPart`, which resolves when it is ready again. */
  stopPart: (name: PartName) => Promise<void>;
  startPart: (name: PartName) => Promise<void>;
  /** Kills a part as a crash would. The launcher restarts it. */
  killPart: (name: PartName) => void;
  pidOf: (name: PartName) => number | undefined;
  /** Stops every part and deletes the temporary data folder. */
  stop: () => Promise<void>;
}

export interface InstallationOptions {
  /** Settings that replace the generated ones. A DATA_DIR given here is not deleted. */
  env?: NodeJS.ProcessEnv;
  /** False starts it empty, so that it prints the set-up link. */
  admin?: boolean;
  demo?: boolean;
  /** Leaves the API to `startPart`. */
  withoutApi?: boolean;
}

/** The installation that all API and browser tests of one run share. */
export function sharedInstallation(): Installation {
  const { TEST_DATA_DIR: dataDir, ADMIN_EMAIL: email, ADMIN_PASSWORD: password } = process.env;
  if (!dataDir || !email || !password) {
    throw new Error('Run this with `npm test -- <file>`, or set TEST_DATA_DIR, ADMIN_EMAIL and ADMIN_PASSWORD.');
  }
  const addresses: Addresses = JSON.parse(readFileSync(addressesFile(dataDir), 'utf8'));
  return { ...addresses, admin: { email, password } };
}

/** The environment in which `sharedInstallation()` answers this one. */
export const sharing = ({ dataDir, admin }: Installation) => ({
  TEST_DATA_DIR: dataDir,
  ADMIN_EMAIL: admin.email,
  ADMIN_PASSWORD: admin.password,
});

export async function freePortSettings(): Promise<Record<'HOST' | 'PORT' | 'DICOM_PORT' | 'HL7_PORT', string>> {
  return {
    HOST: '127.0.0.1',
    PORT: String(await freePort()),
    DICOM_PORT: String(await freePort()),
    HL7_PORT: String(await freePort()),
  };
}

/** A real MariaDB, Orthanc and API on free ports in a temporary folder, for a test that cannot share. */
export async function startInstallation(options: InstallationOptions = {}): Promise<OwnInstallation> {
  const folder = mkdtempSync(join(tmpdir(), 'chordae-test-'));
  const admin = { email: 'admin@example.test', password: `A-1${randomBytes(18).toString('base64url')}` };
  const hasAdmin = options.admin ?? true;
  const env = {
    ...process.env,
    ...(await freePortSettings()),
    DATA_DIR: folder,
    ADMIN_EMAIL: hasAdmin ? admin.email : undefined,
    ADMIN_PASSWORD: hasAdmin ? admin.password : undefined,
    DEMO: options.demo ? '1' : undefined,
    SHUTDOWN_SECONDS: '1',
    ...options.env,
  };
  const lines: string[] = [];
  const stack = await prepareStack(
    readSettings(env, folder),
    env,
    (line) => lines.push(line),
    // A folder that the launcher itself has filled holds MariaDB's files.
    process.env.TEST_MYSQL && !existsSync(join(env.DATA_DIR, 'mariadb')) ? mysql : undefined,
  );
  const killPart = (name: PartName): void => {
    const pid = stack.parts[name]?.pid;
    if (pid) process.kill(pid, 'SIGKILL');
  };
  const stop = async (): Promise<void> => {
    await stack.parts.api.stop();
    const stopped = stack.stop();
    // Orthanc takes seconds to stop in good order, for files that are about to be deleted.
    if (!options.env?.DATA_DIR) killPart('orthanc');
    await stopped;
    rmSync(folder, { recursive: true, force: true });
  };
  const { mariadb, orthanc } = stack.parts;
  await (options.withoutApi ? Promise.all([mariadb?.start(), orthanc?.start()]) : stack.start()).catch(
    async (error: unknown) => {
      await stop();
      throw new Error(lines.join('\n'), { cause: error });
    },
  );
  return {
    ...stack.addresses,
    admin,
    output: () => lines.join('\n'),
    stopPart: (name) => stack.parts[name]!.stop(),
    startPart: (name) => stack.parts[name]!.start(),
    killPart,
    pidOf: (name) => stack.parts[name]!.pid,
    stop,
  };
}

import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { socketUrl } from '../../api/src/data/address.ts';
import { Failure } from '../failure.ts';
import { lockFolder } from '../lock.ts';
import { chromiumPath } from '../programs.ts';
import { answers } from './answers.ts';
import { chooseSocket, mariadb } from './mariadb.ts';
import { orthanc, orthancAccess, worklistFolder, type OrthancAccess } from './orthanc.ts';
import { Part, type PartDefinition } from './part.ts';
import { ALL_ADDRESSES, requireFreePort } from './ports.ts';
import { localUrl, type Settings } from './settings.ts';

/** Where a running installation is reached. It is also written to `run/installation.json` in the data folder. */
export interface Addresses {
  url: string;
  dicomPort: number;
  hl7Port: number;
  dataDir: string;
  databaseUrl: string;
  orthanc: OrthancAccess;
}

export type PartName = 'mariadb' | 'orthanc' | 'api';

export interface Stack {
  addresses: Addresses;
  /** A database or an Orthanc that the settings place elsewhere is none of them. */
  parts: { api: Part; mariadb?: Part; orthanc?: Part };
  start: () => Promise<void>;
  /** Stops the API first, so that its running work can still be written. Safe during `start`. */
  stop: () => Promise<void>;
}

export function addressesFile(dataDir: string): string {
  return join(dataDir, 'run/installation.json');
}

export function claimDataDir(dataDir: string): Disposable {
  try {
    mkdirSync(join(dataDir, 'run'), { recursive: true, mode: 0o700 });
    chmodSync(join(dataDir, 'run'), 0o700);
    const lock = lockFolder(join(dataDir, 'run'), 1);
    if (lock) return lock;
  } catch (error) {
    throw new Failure(`Cannot write to the data folder ${dataDir}. Set DATA_DIR to another. ${String(error)}`);
  }
  throw new Failure(`Chordae is already running on ${dataDir}. Stop it, or set DATA_DIR to another folder.`);
}

/** A process of ours. With another port and a `ROLE`, it is a second one on the same installation. */
export function api(settings: Settings, addresses: Addresses, env: NodeJS.ProcessEnv): PartDefinition {
  return {
    name: env.ROLE && env.ROLE !== 'api' ? `The ${env.ROLE} process` : 'The API',
    command: [process.execPath, 'api/src/main.ts'],
    env: {
      NODE_COMPILE_CACHE: '.cache/compiled',
      // Left to choose these, glibc keeps for each thread the memory of the largest files that it has handled.
      MALLOC_MMAP_THRESHOLD_: '2000000',
      MALLOC_TRIM_THRESHOLD_: '32000000',
      ...env,
      HOST: settings.host,
      PORT: String(settings.port),
      DICOM_PORT: String(settings.dicomPort),
      HL7_PORT: String(settings.hl7Port),
      DATA_DIR: settings.dataDir,
      DATABASE_URL: addresses.databaseUrl,
      ORTHANC_URL: addresses.orthanc.url,
      ORTHANC_USER: addresses.orthanc.user,
      ORTHANC_PASSWORD: addresses.orthanc.password,
      CHROMIUM_PATH: chromiumPath(),
    },
    isReady: () => answers(`${localUrl(settings)}/api/health`),
  };
}

/** Claims the data folder, checks the ports and configures the three parts, without starting them. */
export async function prepareStack(
  settings: Settings,
  env: NodeJS.ProcessEnv,
  print: (line: string) => void,
  database: typeof mariadb = mariadb,
): Promise<Stack> {
  const { host, port, dicomPort, hl7Port, dataDir } = settings;
  const runDir = join(dataDir, 'run');
  await using untilPrepared = new AsyncDisposableStack();
  untilPrepared.use(claimDataDir(dataDir));
  await requireFreePort('PORT', port, host);
  if (!env.ORTHANC_URL) await requireFreePort('DICOM_PORT', dicomPort, ALL_ADDRESSES);
  if (!env.ROLE || env.ROLE === 'api') await requireFreePort('HL7_PORT', hl7Port, host);

  const socket = chooseSocket(runDir, untilPrepared);
  const addresses: Addresses = {
    url: localUrl(settings),
    dicomPort,
    hl7Port,
    dataDir,
    databaseUrl: env.DATABASE_URL || socketUrl(socket),
    orthanc: await orthancAccess(env),
  };
  const WORKLIST_DIR = env.ORTHANC_URL ? env.WORKLIST_DIR : worklistFolder(dataDir);
  const parts = {
    ...(!env.DATABASE_URL && { mariadb: new Part(await database(dataDir, socket), print) }),
    ...(!env.ORTHANC_URL && { orthanc: new Part(orthanc(settings, runDir, addresses.orthanc, env), print) }),
    api: new Part(api(settings, addresses, { ...env, WORKLIST_DIR }), print),
  };
  writeFileSync(addressesFile(dataDir), JSON.stringify(addresses, null, 2), { mode: 0o600 });
  untilPrepared.defer(() => rmSync(addressesFile(dataDir), { force: true }));

  const cleanUp = untilPrepared.move();
  cleanUp.defer(async () => {
    await parts.api.stop();
    await Promise.all([parts.orthanc?.stop(), parts.mariadb?.stop()]);
  });
  return {
    addresses,
    parts,
    async start() {
      await Promise.all([parts.mariadb?.start(), parts.orthanc?.start()]);
      if (!cleanUp.disposed) await parts.api.start();
    },
    stop: () => cleanUp.disposeAsync(),
  };
}

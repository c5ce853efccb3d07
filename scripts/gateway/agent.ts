import { DEVICE_LOG_LIMIT } from '@chordae/domain/entities/devices.ts';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repeat, type Repeating } from '../../api/src/platform/repeat.ts';
import project from '../../api/package.json' with { type: 'json' };
import { logFile } from '../installation/log-file.ts';
import { luaScripts, orthanc, orthancAccess } from '../installation/orthanc.ts';
import { Part } from '../installation/part.ts';
import { ALL_ADDRESSES, requireFreePort } from '../installation/ports.ts';
import { claimDataDir } from '../installation/stack.ts';
import { inRoot } from '../paths.ts';
import { Outbox } from './outbox.ts';
import { reportIn, upload } from './server.ts';
import type { GatewaySettings } from './settings.ts';

const COLLECT_MS = 250;
const RETRY_MS = 10_000;

function tailOf(dataDir: string, name: string): string {
  const path = join(dataDir, 'logs', `${name}.log`);
  return existsSync(path) ? readFileSync(path, 'utf8').slice(-DEVICE_LOG_LIMIT / 3) : '';
}

/** Takes the carts' files into an Orthanc of its own, forwards them, and reports in. Answers how to stop it. */
export async function startGateway(
  settings: GatewaySettings,
  show: (line: string) => void,
): Promise<() => Promise<void>> {
  const { dataDir, dicomPort, aeTitle, serverUrl } = settings;
  const claim = claimDataDir(dataDir);
  await requireFreePort('DICOM_PORT', dicomPort, ALL_ADDRESSES);
  const write = logFile(dataDir, 'gateway');
  const lines = { written: 0, reported: 0 };
  function say(line: string): void {
    for (const tell of [write, show]) tell(`${new Date().toISOString()} ${line}`);
    lines.written++;
  }

  const access = await orthancAccess({});
  const own = {
    ...JSON.parse(readFileSync(inRoot('orthanc-config/gateway.json'), 'utf8')),
    DicomAet: aeTitle,
    // Never a server's folder, whose files it would forward and delete if the two were given one DATA_DIR.
    StorageDirectory: join(dataDir, 'outbox'),
    IndexDirectory: join(dataDir, 'outbox'),
    LuaScripts: luaScripts('keep-displaced'),
  };
  const receiver = new Part(orthanc(settings, join(dataDir, 'run'), access, {}, own), say);
  await receiver.start();
  say(`Taking images for ${aeTitle} on port ${dicomPort}, and forwarding them to ${serverUrl}.`);

  const outbox = new Outbox(
    { ORTHANC_URL: access.url, ORTHANC_USER: access.user, ORTHANC_PASSWORD: access.password },
    say,
  );
  const stopping = new AbortController();
  const log = { warn: ({ err }: { err: unknown }, what: string) => say(`${what}. ${(err as Error).message}`) };
  const every = (name: string, pauseMs: number, step: () => Promise<void>): Repeating =>
    repeat(name, pauseMs, log, step);

  const forwarding = every('Forwarding', RETRY_MS, () =>
    outbox.forward((file, sender) => upload(settings, file, sender, stopping.signal)),
  );
  const collecting = every('Reading from Orthanc', COLLECT_MS, async () => {
    if (await outbox.collect()) forwarding.wake();
    await outbox.removeForwarded();
  });

  let sendsAllLogs = false;
  const reporting: Repeating = every('Reporting in', settings.heartbeatMs, async () => {
    const { written, reported } = lines;
    const ofOrthanc = sendsAllLogs ? `Orthanc\n${tailOf(dataDir, 'orthanc')}\nGateway\n` : '';
    const { command } = await reportIn(settings, {
      version: project.version,
      filesWaiting: outbox.waiting.size + outbox.refused.size,
      filesRefused: outbox.refused.size,
      recentLogs: written > reported ? ofOrthanc + tailOf(dataDir, 'gateway') : undefined,
    });
    [lines.reported, sendsAllLogs] = [written, command === 'SEND_LOGS'];
    if (command === 'RESTART') {
      await receiver.stop();
      await receiver.start();
      outbox.offerRefusedAgain();
    }
    forwarding.wake();
    if (!command) return;
    say(command === 'RESTART' ? 'Restarted, as the server asked.' : 'Sending the logs, as the server asked.');
    reporting.wake();
  });

  return async () => {
    stopping.abort();
    await Promise.all([forwarding, collecting, reporting].map(({ stop }) => stop()));
    await receiver.stop();
    claim[Symbol.dispose]();
  };
}

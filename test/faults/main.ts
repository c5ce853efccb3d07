import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { inRoot } from '../../scripts/paths.ts';
import { createClinic } from '../support/clinic.ts';
import { command } from '../support/commands.ts';
import { sql } from '../support/database.ts';
import { eventually } from '../support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../support/stand-ins/hl7-receiver.ts';
import { recovery, strike } from './blows.ts';
import { dice } from './dice.ts';
import { reckon, summarise, type HeardMessage } from './reckoning.ts';
import { mountSmallDisk, type SmallDisk } from './small-disk.ts';
import { startSplitInstallation, type SplitInstallation } from './split-installation.ts';
import { startTraffic } from './traffic.ts';

const SETTLING_LIMIT_MS = 600_000;
const LOGS = inRoot('test-results/faults');

const number = (fallback: number) => ({ type: 'string', default: String(fallback) }) as const;
const { values } = parseArgs({
  options: { seed: number(1), kills: number(200), fills: number(4), 'full-seconds': number(20) },
});
const [seed, kills, fills, fullSeconds] = [values.seed, values.kills, values.fills, values['full-seconds']].map(Number);
if (![seed, kills, fills, fullSeconds].every(Number.isSafeInteger) || fills > kills) {
  console.error('--seed, --kills, --fills and --full-seconds take whole numbers, with no more fills than kills.');
  process.exit(2);
}

async function queueEmpties(installation: SplitInstallation) {
  await eventually(async () => {
    const left = await sql(installation, "select kind, lastError from jobs where status = 'WAITING' limit 3");
    if (left.length > 0) await pause(500).then(() => Promise.reject(new Error(`Jobs wait: ${JSON.stringify(left)}`)));
  }, SETTLING_LIMIT_MS);
}

async function run(installation: SplitInstallation, disk: SmallDisk): Promise<string[]> {
  const started = Date.now();
  const heard: HeardMessage[] = [];
  const receiver = await startScriptedReceiver((message) => {
    heard.push(summarise(message));
    receiver.messages.length = 0;
    message.socket.write(ack('AA', message.controlId));
  });
  const clinic = await createClinic({}, installation);
  await sendReportsTo(clinic, receiver.port);
  const traffic = startTraffic(clinic, seed);

  await strike(installation, disk, { kills, fills, fullMs: fullSeconds * 1000 }, dice(seed, 'blows'));
  await recovery(installation);
  const hasEnded = await Promise.race([traffic.end().then(() => true), pause(SETTLING_LIMIT_MS, false)]);
  const stuck = hasEnded ? [] : [`The traffic never ended: ${traffic.state.lastFailure}`];
  await queueEmpties(installation).catch((error) => stuck.push(error.message));

  for (const line of stuck) console.error(line);

  const { studies } = traffic;
  const messages = new Set(heard.map(({ controlId }) => controlId)).size;
  console.table({
    Seed: seed,
    Kills: kills,
    'Times that the disk was full': fills,
    Studies: studies.length,
    'Files accepted': studies.flatMap(({ accepted }) => accepted).length,
    Signatures: studies.flatMap(({ signatures }) => signatures).length,
    Messages: messages,
    'Messages repeated under their control id': heard.length - messages,
    Seconds: Math.round((Date.now() - started) / 1000),
  });
  const faults = await reckon(clinic, studies, heard);
  const verified = await command(['verify'], { DATA_DIR: installation.dataDir });
  if (verified.exitCode !== 0) faults.push(verified.output);
  console.log(verified.output);
  return [...stuck, ...faults];
}

async function runOnSmallDisk(): Promise<string[]> {
  using disk = mountSmallDisk(1000 + 10 * kills);
  // With no reserve, images too meet a disk that is quite full.
  // The admin is idle until the reckoning, and must not be locked by then.
  const settings = { ...disk.settings, DISK_RESERVE_MB: '0', IDLE_LOCK_MINUTES: '720' };
  const installation = await startSplitInstallation(settings);
  mkdirSync(LOGS, { recursive: true });
  function keepOutput() {
    writeFileSync(join(LOGS, 'api.log'), installation.output());
    writeFileSync(join(LOGS, 'worker.log'), installation.workerOutput());
  }
  const keeping = setInterval(keepOutput, 5000);
  try {
    return await run(installation, disk);
  } finally {
    clearInterval(keeping);
    await installation.worker.stop();
    await installation.stop();
    keepOutput();
    cpSync(join(installation.dataDir, 'logs'), LOGS, { recursive: true });
  }
}

const faults = await runOnSmallDisk();
console.log(faults.length > 0 ? `${faults.length} faults. The logs are in ${LOGS}` : 'Nothing was lost or doubled.');
process.exit(faults.length > 0 ? 1 : 0);

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { createClinic, type Clinic, type TestUser } from '../../support/clinic.ts';
import { sql } from '../../support/database.ts';
import { eventually } from '../../support/eventually.ts';
import { ack, sendReportsTo, startScriptedReceiver } from '../../support/stand-ins/hl7-receiver.ts';
import type { OwnInstallation } from '../../support/installation.ts';
import { stow, studyWithFiles } from '../../support/send-dicom.ts';
import { seed } from '../lists/seed.ts';
import type { CartNews, CartOrders } from '../load/carts.ts';
import { cpuSeconds, Meter, percentile } from '../load/meter.ts';
import { read, VISIT_MS } from '../load/reader.ts';
import { LOOPS, newStudy, writeCartStudy } from '../load/study.ts';
import { residentMegabytes } from '../memory.ts';
import { median, noted, under, type Row } from '../rows.ts';

const SITES = Number(process.env.LOAD_SITES || 5);
const [READERS_AT_EACH, ARCHIVE] = [10, 10_000 * SITES];
const SECONDS = Number(process.env.LOAD_SECONDS || 600);
if (!(SECONDS >= 60 && SITES >= 1)) throw new Error('LOAD_SECONDS must be 60 or more, and LOAD_SITES 1 or more.');

export const title = `Load: ${SITES * READERS_AT_EACH} readers and ${SITES} carts for ${SECONDS} s`;

const PARTS = { api: 'API and jobs', mariadb: 'MariaDB', orthanc: 'Orthanc' } as const;
const partNames = Object.keys(PARTS) as (keyof typeof PARTS)[];

const noJobsLeft = (installation: OwnInstallation) =>
  eventually(async () => {
    const [{ count }] = await sql(installation, 'select count(*) count from jobs');
    if (count > 0) await pause(500).then(() => Promise.reject(new Error(`${count} jobs are left`)));
  }, 600_000);

async function openSite(installation: OwnInstallation, receiverPort: number) {
  const clinic: Clinic = await createClinic({}, installation);
  await sendReportsTo(clinic, receiverPort);
  const desks: { reader: TestUser; firstStudyId: string }[] = [];
  while (desks.length < READERS_AT_EACH) {
    const { files, studyInstanceUid } = await newStudy(1);
    await stow(clinic.admin, clinic.site.id, files);
    const { id } = await studyWithFiles(clinic.admin, studyInstanceUid, files.length);
    desks.push({ reader: await clinic.addUser('REPORTING_DOCTOR'), firstStudyId: id });
  }
  return { ...clinic, desks, waiting: [] as string[] };
}

/** Resolves with the bytes sent, once every file is in its study. A whole study then waits for a reader. */
async function runCarts(orders: CartOrders, sites: Awaited<ReturnType<typeof openSite>>[], meter: Meter) {
  const carts = fork(new URL('../load/carts.ts', import.meta.url), [JSON.stringify(orders)]);
  const arrivals: Promise<unknown>[] = [];
  let bytes = 0;
  carts.on('message', (news: CartNews) => {
    if ('error' in news) return meter.failed(news.error);
    const { admin, waiting } = sites.find(({ site }) => site.aETitle === news.title)!;
    bytes += news.bytes;
    const arrival = studyWithFiles(admin, news.uid, news.fileCount);
    arrivals.push(arrival.then(({ id }) => news.fileCount > LOOPS && waiting.push(id), meter.failed));
  });
  const [code] = await once(carts, 'close');
  if (code !== 0) meter.failed('The carts stopped');
  await Promise.all(arrivals);
  return bytes;
}

export async function measure(installation: OwnInstallation): Promise<Row[]> {
  const receiver = await startScriptedReceiver((message) => void message.socket.write(ack('AA', message.controlId)));
  const cartStudy = await writeCartStudy(join(installation.dataDir, 'carts'));
  const sites: Awaited<ReturnType<typeof openSite>>[] = [];
  while (sites.length < SITES) sites.push(await openSite(installation, receiver.port));
  await noJobsLeft(installation);
  await installation.stopPart('api');
  await seed(
    installation,
    sites.map(({ site }) => site.id),
    sites[0].doctor,
    0,
    ARCHIVE,
  );
  await installation.startPart('api');
  await sites[0].admin.get('/api/entity/StudyEntity/study_list');

  const meter = new Meter();
  const start = Date.now();
  const end = start + SECONDS * 1000;
  const pids = partNames.map(installation.pidOf);
  const cpuBefore = pids.map(cpuSeconds);
  const memory: number[][] = [];
  const sampling = setInterval(() => memory.push(pids.map(residentMegabytes)), 1000);
  const desks = sites.flatMap(({ desks: own, waiting }, site) =>
    own.map((desk, place) => ({ ...desk, waiting, turn: place * SITES + site })),
  );
  const titles = sites.map(({ site }) => site.aETitle);
  const [bytes, ...signatures] = await Promise.all([
    runCarts({ dicomPort: installation.dicomPort, titles, end, ...cartStudy }, sites, meter),
    ...desks.map(({ reader, turn, ...shift }) =>
      read(reader, meter, { ...shift, start: start + (turn * VISIT_MS) / desks.length, end }),
    ),
  ]);
  clearInterval(sampling);
  const cpu = pids.map((pid, part) => (100 * (cpuSeconds(pid) - cpuBefore[part])) / SECONDS);
  await noJobsLeft(installation).catch(meter.failed);
  const backlogMs = Date.now() - end;
  const signed = signatures.reduce((sum, count) => sum + count);
  if (receiver.messages.length !== signed)
    meter.failed(`${receiver.messages.length} messages for ${signed} signatures`);
  receiver.close();

  const logged = installation
    .output()
    .split('\n')
    .filter((line) => /"level":"?(error|50)|Restarting/.test(line));
  const errors = [...meter.errors, ...logged];
  for (const error of new Set(errors)) console.error(error);
  const timesOf = (kind: RegExp) => [...meter.times].flatMap(([name, times]) => (kind.test(name) ? times : []));
  const calls = timesOf(/(?<!\/frames)$/);
  if (process.env.LOAD_DETAIL)
    console.table(
      [...meter.times].map(([call, times]) => ({
        call,
        count: times.length,
        median: Math.round(median(times)),
        p95: Math.round(percentile(times, 0.95)),
      })),
    );
  const fifth = (index: number, part: number) =>
    median(memory.slice((memory.length * index) / 5, (memory.length * (index + 1)) / 5).map((sample) => sample[part]));
  return [
    { measure: 'Errors', unit: '', ours: errors.length, target: 'none', met: errors.length === 0 },
    noted('API calls a second', calls.length / SECONDS),
    noted('API calls, median', median(calls), 'ms'),
    under('API calls, 95th percentile', percentile(calls, 0.95), 100),
    noted('API calls, 99th percentile', percentile(calls, 0.99), 'ms'),
    noted('Saves alone, 95th percentile', percentile(timesOf(/^POST .*report$/), 0.95), 'ms'),
    noted('Loops served a second', timesOf(/frames$/).length / SECONDS),
    noted('A whole loop, 95th percentile', percentile(timesOf(/frames$/), 0.95), 'ms'),
    noted('Received from carts', bytes / 1e6, 'MB'),
    noted('Reports signed and delivered', signed),
    noted('End of the load to the last job', backlogMs, 'ms'),
    under(
      'API memory: growth from the second fifth of the run to the last',
      100 * (fifth(4, 0) / fifth(1, 0) - 1),
      10,
      '%',
    ),
    ...partNames.flatMap((name, part) => [
      noted(`${PARTS[name]}: memory in the last fifth`, fifth(4, part), 'MB'),
      noted(`${PARTS[name]}: share of one core`, cpu[part], '%'),
    ]),
  ];
}

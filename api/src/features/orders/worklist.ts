import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import { Order } from '@chordae/domain/entities/orders.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { modalityOf } from '@chordae/domain/orders.ts';
import { DAY_MS, fromNow } from '@chordae/domain/time.ts';
import { mkdir, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Store } from '../../data/store.ts';
import type { Commit, Feature, Platform, Stop } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { addressesOf } from '../arrivals/routing.ts';
import { plannedUid } from './bookings.ts';
import { worklistFile, type Booking } from './worklist-entry.ts';

const [DAYS_BACK, DAYS_AHEAD] = [30, 90];
const MOST_ENTRIES = 10_000;
const PAUSE_MS = 500;
const REFRESH_MS = 60_000;
/** For a process that has others beside it, and no Valkey through which to hear of their changes. */
const UNHEARING_REFRESH_MS = 5000;

const state = { isStale: true, written: new Map<string, Buffer>() };

const LISTED = new Set([
  'deletedAt',
  'studyDate',
  'studyType',
  'accessionNumber',
  'urgent',
  'patientId',
  'reportingDoctorId',
]);

function matters({ entity, id, changed }: Commit): boolean {
  if (entity === Site) return !changed?.includes('messageCount');
  if (entity !== Study) return entity === Order || entity === Patient || entity === Doctor;
  return !changed || state.written.has(`${id}.wl`) || changed.some((name) => LISTED.has(name));
}

async function bookingsOf(system: Store): Promise<Booking[]> {
  const day = (offset: number): string => fromNow(offset * DAY_MS);
  const window = { $gte: day(-DAYS_BACK), $lte: day(DAYS_AHEAD) };
  const orders = await system.list(Order, {
    where: { status: 'BOOKED', scheduledAt: window },
    orderBy: { scheduledAt: 'asc' },
    limit: MOST_ENTRIES,
  });
  const where = { studyDate: { ...window, $gte: day(-2) }, imageCount: 0, reportingDoctorId: null, deletedAt: null };
  const studies = await system.list(Study, { where, limit: MOST_ENTRIES });
  const studyId = { $in: studies.map(({ id }) => id) };
  const doctors = await system.list(Doctor, { where: { studyId, doctorType: 'REFERRING' }, orderBy: { id: 'asc' } });
  const referrers = new Map(doctors.map((doctor) => [doctor.studyId, doctor]));
  return [
    ...orders,
    ...studies.map((study) => ({
      ...study,
      studyInstanceUid: plannedUid(study),
      description: STUDY_TYPES[study.studyType],
      modality: modalityOf(study.studyType),
      scheduledAt: study.studyDate,
      referrer: referrers.get(study.id),
    })),
  ];
}

/** Orthanc's worklist files by name, and who may ask for them, which orthanc-config/worklist.lua reads. */
async function wantedFiles(system: Store): Promise<Map<string, Buffer>> {
  const bookings = await bookingsOf(system);
  const among = (name: 'patientId' | 'siteId'): { $in: string[] } => ({
    $in: [...new Set(bookings.map((each) => each[name]))],
  });
  const patients = new Map(
    (await system.list(Patient, { where: { id: among('patientId'), deletedAt: null } })).map((row) => [row.id, row]),
  );
  const fields = ['aETitle', 'timeZone', 'callingAETitles', 'callingAddresses'] as const;
  const sites = new Map(
    (await system.list(Site, { where: { id: among('siteId') }, fields })).map((row) => [row.id, row]),
  );
  const askers = await Promise.all(
    [...sites.values()].map(async ({ id, aETitle, callingAETitles, callingAddresses }) => {
      const listsCarts = callingAETitles.length + callingAddresses.length > 0;
      const addresses = listsCarts ? await addressesOf(callingAddresses) : ['127.0.0.1'];
      const titles = callingAETitles.map((title) => title.trim().toUpperCase());
      return [
        aETitle.toUpperCase(),
        { id, titles, addresses, anyAddress: listsCarts && callingAddresses.length === 0 },
      ];
    }),
  );
  const files = bookings.flatMap((booking): [string, Buffer][] => {
    const [patient, site] = [patients.get(booking.patientId), sites.get(booking.siteId)];
    return patient && site ? [[`${booking.id}.wl`, worklistFile(booking, patient, site)]] : [];
  });
  return new Map([['sites.json', Buffer.from(JSON.stringify(Object.fromEntries(askers)))], ...files]);
}

function keepWorklist({ system, config, log }: Platform, folder: string): Stop {
  const refreshMs = config.ROLE && !config.VALKEY_URL ? UNHEARING_REFRESH_MS : REFRESH_MS;
  let writtenAt = 0;
  return repeat('Writing the modality worklist', PAUSE_MS, log, async () => {
    const startedAt = Date.now();
    if (!state.isStale && startedAt - writtenAt < refreshMs) return;
    [state.isStale, writtenAt] = [false, 0];
    const wanted = await wantedFiles(system);
    await mkdir(folder, { recursive: true });
    const present = new Set(await readdir(folder));
    for (const name of present) if (!wanted.has(name)) await rm(join(folder, name), { force: true });
    for (const [name, bytes] of wanted) {
      if (present.has(name) && state.written.get(name)?.equals(bytes)) continue;
      await writeFile(join(folder, 'draft'), bytes);
      await rename(join(folder, 'draft'), join(folder, name));
    }
    [state.written, writtenAt] = [wanted, startedAt];
  }).stop;
}

/** Keeps Orthanc's worklist folder in step with the bookings, in the process that runs beside Orthanc. */
export const modalityWorklist: Feature = {
  start(platform) {
    const folder = platform.config.WORKLIST_DIR;
    return folder ? keepWorklist(platform, folder) : undefined;
  },
  onCommit: (commits) => void (state.isStale ||= commits.some(matters)),
  onMissed: () => void (state.isStale = true),
};

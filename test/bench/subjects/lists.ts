import { keysOf } from '@chordae/domain/entities/choices.ts';
import { PATIENT_ORDERS, QUEUES, STUDY_ORDERS } from '@chordae/domain/worklist/records.ts';
import type { ApiClient } from '../../support/api-client.ts';
import { createClinic, unique, type Clinic } from '../../support/clinic.ts';
import type { OwnInstallation } from '../../support/installation.ts';
import { seed } from '../lists/seed.ts';
import { residentMegabytes } from '../memory.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'The study and patient lists';

const [SMALL, LARGE, SITES, RUNS] = [50_000, 500_000, 50, 20];
const [STUDIES, PATIENTS] = ['StudyEntity/study_list?', 'PatientEntity/patient_list?'];
const SEARCHES = [
  'smith john',
  'Muller',
  "o'brien",
  's',
  'MRN0007919',
  'mrn',
  '7919',
  'A00012345',
  'a000',
  '2/1/1950',
  'nobody',
].map((text) => `searchStr=${encodeURIComponent(text)}`);
const sorts = (orders: readonly string[]) =>
  orders.map((order, index) => `orderBy=${order}&descending=${index % 2 === 0}`);

function groups({ site, doctor }: Clinic): Record<string, string[]> {
  const since = new Date(Date.now() - 365 * 86_400_000).toISOString();
  const studies = {
    filters: [
      `siteFilter=${site.id}`,
      `studyDateStart=${since}`,
      'studyType=ECHO&studyType=CTCA',
      'reportStatus=CONFIRMED',
      'routine=true',
      `assignedDoctor=${doctor.id}`,
      'studyType=ECHO&reportStatus=CONFIRMED&routine=true&searchStr=smith&orderBy=patientName',
      ...keysOf(QUEUES).map((queue) => `queue=${queue}`),
    ],
    sorts: sorts(STUDY_ORDERS),
    searches: SEARCHES,
  };
  const patients = {
    filters: [
      `siteFilter=${site.id}`,
      'dobStart=1950-01-01&dobEnd=1980-01-01',
      `lastExaminationStart=${since}`,
      'genderFemale=true',
    ],
    sorts: sorts(PATIENT_ORDERS),
    searches: SEARCHES,
  };
  const named = (list: string, path: string, kinds: Record<string, string[]>) =>
    Object.entries(kinds).map(([kind, queries]) => [`${list} ${kind}`, queries.map((query) => path + query)]);
  return Object.fromEntries([
    ...named('study', STUDIES, studies),
    ...named('patient', PATIENTS, patients),
    ['queue counts', ['StudyEntity/study_queues?']],
  ]);
}

/** Each run asks for a deeper page, from the first to the last, after a write that the list must take in. */
async function timesOf(api: ApiClient, query: string, write: () => Promise<unknown>) {
  const { totalCount = 0 } = await api.get(`/api/entity/${query}`);
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    const pageNo = Math.max(1, Math.ceil((totalCount / 20) * (run / (RUNS - 1))));
    if (run % 4 === 0) await write();
    const start = performance.now();
    const { data } = await api.get(`/api/entity/${query}&pageNo=${pageNo}`);
    times.push(performance.now() - start);
    if (totalCount > 0 && data.length === 0) throw new Error(`Page ${pageNo} of ${query} is empty.`);
  }
  return { query, median: median(times), p95: times.toSorted((a, b) => a - b)[Math.ceil(RUNS * 0.95) - 1]! };
}

export async function measure(installation: OwnInstallation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const { admin, doctor } = clinic;
  const siteIds = [clinic.site.id];
  for (let key = unique(); siteIds.length < SITES; key = unique()) {
    siteIds.push(
      (await admin.post('/api/entity/SiteEntity', { siteName: key, siteKey: key, accessKey: key, aETitle: key })).id,
    );
  }
  const { id } = await clinic.addStudy();
  const write = () => admin.put(`/api/entity/StudyEntity/${id}`, { accessionNumber: unique() });

  async function atSize(from: number, to: number) {
    await installation.stopPart('api');
    await seed(installation, siteIds, doctor, from, to);
    await installation.startPart('api');
    const start = performance.now();
    const { totalCount } = await admin.get(`/api/entity/${STUDIES}`);
    const firstList = performance.now() - start;
    if (totalCount !== to + 1) throw new Error(`The list counts ${totalCount} studies.`);
    console.log(`Timing ${to} studies…`);
    const results = new Map<string, Awaited<ReturnType<typeof timesOf>>[]>();
    for (const [who, api] of [
      ['Super admin', admin],
      ['One site', doctor.api],
    ] as const) {
      for (const [group, queries] of Object.entries(groups(clinic))) {
        const times = [];
        for (const query of queries) times.push(await timesOf(api, query, write));
        results.set(`${who}, ${group}`, times);
      }
    }
    return { firstList, results, megabytes: residentMegabytes(installation.pidOf('api')) };
  }

  const small = await atSize(0, SMALL);
  const large = await atSize(SMALL, LARGE);
  const growths = [...large.results].flatMap(([name, times]) =>
    times.map((each, index) => ({
      query: each.query,
      name,
      growth: each.median / small.results.get(name)![index]!.median,
    })),
  );
  const steepest = growths.reduce((most, each) => (each.growth > most.growth ? each : most));
  const slowest = [...large.results].map(([name, times]) => ({
    name,
    ...times.reduce((most, each) => (each.p95 > most.p95 ? each : most)),
  }));
  const worst = slowest.toSorted((a, b) => b.p95 - a.p95)[0]!;
  console.log(`Slowest: ${worst.query}
Steepest: ${steepest.query} (${steepest.name})
Over 3 times: ${growths.filter(({ growth }) => growth > 3).length} of ${growths.length}
`);
  const typical = (results: typeof large.results) => median([...results.values()].flat().map((each) => each.median));
  return [
    under('Median query at 50,000', typical(small.results), 50),
    under('Median query at 500,000', typical(large.results), 50),
    ...slowest.map(({ name, p95 }) => under(`${name}: slowest 95th percentile`, p95, 50)),
    under('Time at 500,000 against 50,000, steepest query', 100 * steepest.growth, 300, '%'),
    { measure: 'First list after a restart', unit: 'ms', ours: large.firstList, target: '', met: true },
    { measure: 'The API’s memory at 50,000', unit: 'MB', ours: small.megabytes, target: '', met: true },
    { measure: 'The API’s memory at 500,000', unit: 'MB', ours: large.megabytes, target: '', met: true },
  ];
}

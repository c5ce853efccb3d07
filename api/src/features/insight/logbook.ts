import { formatCount } from '@chordae/domain/counts.ts';
import { formatAge, instantAt, localDate } from '@chordae/domain/dates.ts';
import { GENDERS, REPORT_STATUSES, STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import { type Logbook, type LogbookEntry } from '@chordae/domain/insight/figures.ts';
import { sum } from 'es-toolkit/math';
import Type, { type Static } from 'typebox';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { day } from '../../platform/http/parameters.ts';
import { route, type Route } from '../../platform/route.ts';
import { userNames } from '../accounts/lists/user-names.ts';
import { answerCsv } from '../entities/csv.ts';

const PATH = '/api/entity/StudyEntity/logbook';
const MOST_EXPORTED = 20_000;
const Query = Type.Object({
  trainee: Type.String({ minLength: 1, maxLength: 255 }),
  from: day,
  to: day,
  pageNo: Type.Optional(Type.Integer({ minimum: 1, maximum: 100_000 })),
  pageSize: Type.Optional(Type.Integer({ minimum: 1, maximum: 200 })),
});

type Sites = Pick<Row<typeof Site>, 'id' | 'siteName' | 'timeZone'>[];

const sitesOf = (store: Store): Promise<Sites> => store.list(Site, { fields: ['siteName', 'timeZone'] });

/** A day begins and ends by each site's own clock. */
function whereOf(sites: Sites, { trainee, from, to }: Static<typeof Query>): Where<typeof Study> {
  if ((!from && !to) || sites.length === 0) return { trainee };
  const $or = [...Map.groupBy(sites, ({ timeZone }) => timeZone)].map(([zone, inZone]) => ({
    siteId: { $in: inZone.map(({ id }) => id) },
    studyDate: {
      ...(from && { $gte: instantAt(from, '00:00', zone) }),
      ...(to && { $lt: instantAt(to, '00:00', zone, 1) }),
    },
  }));
  return { trainee, $or };
}

/** A logbook leaves the clinic, so it has no patient's name, id or birth date. */
async function entriesOf(store: Store, sites: Sites, studies: Row<typeof Study>[]): Promise<LogbookEntry[]> {
  const where = { id: { $in: studies.map(({ patientId }) => patientId) } };
  const patients = new Map(
    (await store.elevated().list(Patient, { where, fields: ['dob', 'gender'] })).map((row) => [row.id, row]),
  );
  const nameOf = await userNames(
    store,
    studies.map(({ reportingDoctorId }) => reportingDoctorId),
  );
  return studies.flatMap(({ id, studyType, accessionNumber, sonographer, reportStatus, ...study }) => {
    const [site, patient] = [sites.find((one) => one.id === study.siteId), patients.get(study.patientId)];
    if (!site || !patient) return [];
    const date = localDate(study.studyDate, site.timeZone);
    const who = { age: patient.dob && formatAge(patient.dob, date), gender: patient.gender };
    const reportingDoctor = nameOf(study.reportingDoctorId);
    return {
      id,
      date,
      siteName: site.siteName,
      studyType,
      accessionNumber,
      ...who,
      sonographer,
      reportingDoctor,
      reportStatus,
    };
  });
}

export const logbookRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${PATH}/trainees`,
    access: 'user',
    documented: { summary: "The trainees whom the caller's studies name" },
    async handle({ store }): Promise<string[]> {
      const groups = await store.tally<{ name: string }>(Study, { trainee: { $ne: null } }, { name: 'trainee' });
      return groups.map(({ name }) => name).toSorted((a, b) => a.localeCompare(b));
    },
  }),
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    query: Query,
    documented: { summary: 'The studies that name a trainee, newest first, with their totals by type' },
    async handle({ store, query }): Promise<Logbook> {
      const { pageNo = 1, pageSize = 20 } = query;
      const sites = await sitesOf(store);
      const where = whereOf(sites, query);
      const [groups, studies] = await Promise.all([
        store.tally<{ type: StudyType }>(Study, where, { type: 'studyType' }),
        store.list(Study, {
          where,
          orderBy: { studyDate: 'desc', id: 'desc' },
          limit: pageSize,
          offset: (pageNo - 1) * pageSize,
        }),
      ]);
      return {
        data: await entriesOf(store, sites, studies),
        totalCount: sum(groups.map(({ count }) => count)),
        volume: Object.fromEntries(groups.map(({ type, count }) => [type, count])),
      };
    },
  }),
  route({
    method: 'GET',
    path: `${PATH}.csv`,
    access: 'user',
    query: Query,
    documented: { summary: 'The whole logbook, oldest first', answerType: 'text/csv' },
    async handle({ store, query, ctx }) {
      const sites = await sitesOf(store);
      const where = whereOf(sites, query);
      if ((await store.count(Study, where)) > MOST_EXPORTED) {
        throw invalidField('from', `Choose dates with ${formatCount(MOST_EXPORTED)} studies or fewer.`);
      }
      const entries: LogbookEntry[] = [];
      for await (const batch of store.exported(Study, where, 'Logbook as CSV')) {
        entries.push(...(await entriesOf(store, sites, batch as Row<typeof Study>[])));
      }
      const oldestFirst = entries.toReversed().toSorted((a, b) => a.date.localeCompare(b.date));
      return answerCsv(ctx, 'logbook.csv', [
        [
          'No.',
          'Trainee',
          'Date',
          'Site',
          'Study Type',
          'Accession Number',
          'Age',
          'Gender',
          'Sonographer',
          'Reporting Doctor',
          'Report Status',
        ],
        ...oldestFirst.map((entry, index) => [
          index + 1,
          query.trainee,
          entry.date,
          entry.siteName,
          STUDY_TYPES[entry.studyType],
          entry.accessionNumber,
          entry.age,
          GENDERS[entry.gender],
          entry.sonographer,
          entry.reportingDoctor,
          REPORT_STATUSES[entry.reportStatus],
        ]),
      ]);
    },
  }),
];

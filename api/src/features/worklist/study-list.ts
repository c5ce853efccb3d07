import { keysOf, REPORT_STATUSES, STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { searchTerms } from '@chordae/domain/worklist/search.ts';
import { QUEUES, STUDY_ORDERS, UNASSIGNED, type StudyOrder } from '@chordae/domain/worklist/records.ts';
import Type, { type Static } from 'typebox';
import { flag, moment, texts } from '../../platform/http/parameters.ts';
import type { Route } from '../../platform/route.ts';
import { listRoutes } from '../entities/paging.ts';
import type { CodedColumn, Lookup } from './list-index/columns.ts';
import { listIndexOf, type ListIndex } from './list-index/list-index.ts';
import { Rows } from './list-index/rows.ts';
import { inOrderOf, listed, listParameters, pageAsked, sitesInScope } from './list-parameters.ts';
import { queuesOf } from './queues.ts';
import { listedStudies } from './study-records.ts';

const StudyListQuery = Type.Object({
  ...listParameters,
  // A type or a status can also be given as a flag: `ECHO=true`.
  ...(Object.fromEntries(keysOf({ ...STUDY_TYPES, ...REPORT_STATUSES }).map((key) => [key, flag])) as object),
  orderBy: Type.Enum([...STUDY_ORDERS], { default: 'studyDate' }),
  queue: Type.Optional(Type.Enum(keysOf(QUEUES))),
  studyDateStart: moment,
  studyDateEnd: moment,
  studyType: Type.Optional(Type.Array(Type.Enum(keysOf(STUDY_TYPES)))),
  reportStatus: Type.Optional(Type.Array(Type.Enum(keysOf(REPORT_STATUSES)))),
  urgent: flag,
  routine: flag,
  assignedDoctor: texts,
  patientId: Type.Optional(Type.String({ maxLength: 64 })),
});
type StudyListQuery = Static<typeof StudyListQuery>;

function narrow(rows: Rows, { studies, patients }: ListIndex, query: StudyListQuery): void {
  function keepAnyOf(column: CodedColumn, choices: object, given: string[] = []): void {
    const chosen = [...given, ...Object.keys(choices).filter((key) => Reflect.get(query, key))];
    if (chosen.length > 0) rows.keep(column.lookup((value) => chosen.includes(value)));
  }
  if (query.patientId) {
    const slot = patients.ids.find(query.patientId) ?? -1;
    rows.keepBetween(studies.patient.values, slot, slot + 1);
  }
  keepAnyOf(studies.studyType, STUDY_TYPES, query.studyType);
  keepAnyOf(studies.reportStatus, REPORT_STATUSES, query.reportStatus);
  if (Boolean(query.urgent) !== Boolean(query.routine)) {
    rows.keep(studies.urgency.lookup((value) => (value === 'URGENT') === Boolean(query.urgent)));
  }
  const doctors = listed('assignedDoctor', query.assignedDoctor);
  if (doctors.length > 0) {
    const isChosen = (nameOrId: string): boolean => doctors.includes(nameOrId);
    rows.keep(studies.doctor.lookup((doctor) => (doctor || UNASSIGNED).split('\n').some(isChosen)));
  }
  const { studyDateStart: start, studyDateEnd: end } = query;
  if (start || end) {
    rows.keepBetween(studies.date.values, start ? Date.parse(start) : -Infinity, end ? Date.parse(end) : Infinity);
  }
  for (const term of searchTerms(query.searchStr ?? '')) {
    rows.keepMarkedOrOwned(studies.accession.holding(term.text), studies.patient.values, patients.foundBy(term));
  }
}

/** From the first step of the work to the last. */
const STATUS_STEPS = [
  'NOT_REPORTED',
  'NOT_REPORTED_HOLTER',
  'PROVISIONAL',
  'AWAITING_CARDIOLOGIST_CONFIRMATION',
  'CARDIOLOGIST_CHANGES_PENDING',
  'CONFIRMED',
  'CONFIRMED_HOLTER',
  'CONFIRMED_AND_COPIED',
];

function orderOf(
  column: Exclude<StudyOrder, 'studyDate'>,
  { studies, patients }: ListIndex,
  sites: { id: string; siteName: string }[],
): Lookup {
  const byPatient = (table: Int32Array): Lookup => ({ codes: studies.patient.values, table });
  switch (column) {
    case 'patientName':
      return byPatient(patients.byName.places());
    case 'patientId':
      return byPatient(patients.byPatientId.places());
    case 'dob':
      return byPatient(patients.birthDay.values);
    case 'siteName':
      return studies.site.order((siteId) => sites.find(({ id }) => id === siteId)?.siteName ?? '');
    case 'studyType':
      return studies.studyType.order((type) => STUDY_TYPES[type as StudyType] ?? '');
    case 'procedureStatus':
      return studies.procedure.order();
    case 'reportStatus':
      return studies.reportStatus.lookup((status) => STATUS_STEPS.indexOf(status) + 1);
    case 'urgent':
      return studies.urgency.order();
    case 'assignedDoctor':
      return studies.doctor.order();
    case 'distributed':
      return studies.distribution.lookup((status) => (status === 'DELIVERED' ? 2 : status !== ''));
  }
}

export const studyListRoutes: Route[] = listRoutes({
  path: '/api/entity/StudyEntity/study_list',
  access: 'user',
  documented: { summary: 'A page of studies, each with its patient' },
  query: StudyListQuery,
  async handle({ store, query, platform }) {
    const { orderBy, queue } = query;
    const index = await listIndexOf(platform).fresh();
    const { studies } = index;
    const sites = orderBy === 'siteName' ? await store.list(Site, { fields: ['siteName'] }) : [];
    const inQueue = queue && (await queuesOf(store, studies))[queue];

    // Nothing is awaited from here to the ids, so the index cannot change under the rows.
    const scope = sitesInScope(store, Study, studies.site, query);
    const rows = inQueue ? inQueue().keep(scope) : new Rows(studies.ids.texts.length, scope);
    narrow(rows, index, query);
    const [order, asked] = [studies.newestFirst.order(), pageAsked(query)];
    const descending = query.descending ?? orderBy === 'studyDate';
    const page =
      orderBy === 'studyDate'
        ? rows.page(order, !descending, asked)
        : rows.sortedPage(orderOf(orderBy, index, sites), order, descending, asked);
    const ids = page.map((slot) => studies.ids.texts[slot] as string);

    const totalCount = rows.count;
    if (query.idsOnly) return { data: ids.map((id) => ({ id })), totalCount };
    const found = await store.list(Study, { where: { id: { $in: ids } } });
    return { data: await listedStudies(store, inOrderOf(ids, found)), totalCount };
  },
});

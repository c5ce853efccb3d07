import { GENDERS, type Gender } from '@chordae/domain/entities/choices.ts';
import { Patient } from '@chordae/domain/entities/studies.ts';
import { searchTerms, type SearchTerm } from '@chordae/domain/worklist/search.ts';
import { PATIENT_ORDERS, type PatientOrder, type PatientRecord } from '@chordae/domain/worklist/records.ts';
import Type, { type Static } from 'typebox';
import { day, flag, moment } from '../../platform/http/parameters.ts';
import type { Route } from '../../platform/route.ts';
import { listRoutes } from '../entities/paging.ts';
import type { Lookup } from './list-index/columns.ts';
import { listIndexOf, type ListIndex } from './list-index/list-index.ts';
import { dayNumber } from './list-index/patient-index.ts';
import { Rows } from './list-index/rows.ts';
import { inOrderOf, listParameters, pageAsked, sitesInScope } from './list-parameters.ts';

const GENDER_FLAGS = { MALE: 'genderMale', FEMALE: 'genderFemale', OTHER: 'genderOther', NA: 'genderNA' } as const;

const PatientListQuery = Type.Object({
  ...listParameters,
  orderBy: Type.Enum([...PATIENT_ORDERS], { default: 'created' }),
  dobStart: day,
  dobEnd: day,
  lastExaminationStart: moment,
  lastExaminationEnd: moment,
  genderMale: flag,
  genderFemale: flag,
  genderOther: flag,
  genderNA: flag,
});
type PatientListQuery = Static<typeof PatientListQuery>;

/** A patient is also found by the accession number of any of their studies. */
function foundBy({ patients, studies }: ListIndex, term: SearchTerm): Uint8Array {
  const found = patients.foundBy(term);
  const [marks, owners] = [studies.accession.holding(term.text), studies.patient.values];
  for (let slot = 0; slot < marks.length; slot++) if (marks[slot]) found[owners[slot]!] = 1;
  return found;
}

function narrow(rows: Rows, index: ListIndex, query: PatientListQuery): void {
  const { patients } = index;
  const { dobStart, dobEnd, lastExaminationStart: start, lastExaminationEnd: end } = query;
  if (Object.values(GENDER_FLAGS).some((name) => query[name])) {
    rows.keep(patients.gender.lookup((gender) => query[GENDER_FLAGS[gender as Gender]] ?? false));
  }
  if (dobStart || dobEnd) {
    rows.keepBetween(
      patients.birthDay.values,
      dobStart ? dayNumber(dobStart) : 1,
      dobEnd ? dayNumber(dobEnd) : Infinity,
    );
  }
  if (start || end) {
    rows.keepBetween(
      patients.lastStudy.values,
      start ? Date.parse(start) : Number.MIN_SAFE_INTEGER,
      end ? Date.parse(end) : Infinity,
    );
  }
  for (const term of searchTerms(query.searchStr ?? '')) rows.keepMarked(foundBy(index, term));
}

function orderOf(column: Exclude<PatientOrder, 'created'>, { patients }: ListIndex): Lookup | Int32Array {
  switch (column) {
    case 'name':
      return patients.byName.places();
    case 'patientId':
      return patients.byPatientId.places();
    case 'dob':
      return patients.birthDay.values;
    case 'gender':
      return patients.gender.order((gender) => GENDERS[gender as Gender] ?? '');
    case 'lastExamination':
      return patients.byLastStudy.places();
    case 'studiesCount':
      return patients.studyCount.values;
  }
}

export const patientListRoutes: Route[] = listRoutes({
  path: '/api/entity/PatientEntity/patient_list',
  access: 'user',
  documented: { summary: 'A page of patients, each with their last study’s date and their number of studies' },
  query: PatientListQuery,
  async handle({ store, query, platform }) {
    const index = await listIndexOf(platform).fresh();
    const { patients } = index;
    const rows = new Rows(patients.ids.texts.length, sitesInScope(store, Patient, patients.site, query));
    narrow(rows, index, query);
    const { orderBy, descending = orderBy === 'created' } = query;
    const [order, asked] = [patients.newestFirst.order(), pageAsked(query)];
    const page =
      orderBy === 'created'
        ? rows.page(order, !descending, asked)
        : rows.sortedPage(orderOf(orderBy, index), order, descending, asked);
    const ids = page.map((slot) => patients.ids.texts[slot] as string);

    const totalCount = rows.count;
    if (query.idsOnly) return { data: ids.map((id) => ({ id })), totalCount };
    const found = await store.list(Patient, { where: { id: { $in: ids } } });
    const data = inOrderOf(ids, found).map((patient): PatientRecord => {
      const slot = patients.slotOf(patient.id);
      const lastExamination = new Date(patients.lastStudy.values[slot] ?? NaN).toJSON() as string | null;
      return {
        ...store.present(Patient, patient),
        studiesCount: patients.studyCount.values[slot] ?? 0,
        lastExamination,
      };
    });
    return { data, totalCount };
  },
});

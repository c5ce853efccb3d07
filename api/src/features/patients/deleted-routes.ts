import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { MOST_SEARCH_WORDS, searchWords } from '@chordae/domain/entities/model/typed-search.ts';
import type { DeletedRecord } from '@chordae/domain/worklist/records.ts';
import Type, { type Static } from 'typebox';
import { escapeLike, related, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { pageOf, pagingParameters } from '../entities/paging.ts';
import { deletePatient, deleteStudy, restorePatient, restoreStudy } from './deleting.ts';
import { purge } from './purge.ts';

const DeletedQuery = Type.Object({ ...pagingParameters, searchStr: Type.String({ maxLength: 200, default: '' }) });
type DeletedQuery = Static<typeof DeletedQuery>;
type Answer = Promise<{ data: DeletedRecord[]; totalCount: number }>;

const DELETED = { deletedAt: { $ne: null } };
const latestFirst = ({ pageNo, pageSize = 20 }: DeletedQuery): object => ({
  orderBy: { deletedAt: 'desc', id: 'desc' },
  ...pageOf(pageNo, pageSize),
});

function named({ searchStr }: DeletedQuery): Where<typeof Patient> {
  const words = searchWords(searchStr)
    .slice(0, MOST_SEARCH_WORDS)
    .map((word) => `%${escapeLike(word)}%`);
  const ways = ($like: string): Where<typeof Patient>[] => [
    { name: { $like } },
    { patientId: { $like } },
    { patientId: { $like: $like.toUpperCase() } },
  ];
  return words.length > 0 ? { $and: words.map((word) => ({ $or: ways(word) })) } : {};
}

async function deletedPatients(store: Store, query: DeletedQuery): Answer {
  const where = { ...DELETED, ...named(query) };
  const patients = await store.list(Patient, { where, ...latestFirst(query) });
  const data = patients.map((patient) => ({ id: patient.id, deletedAt: patient.deletedAt as string, patient }));
  return { data, totalCount: await store.count(Patient, where) };
}

async function deletedStudies(store: Store, query: DeletedQuery): Answer {
  const where = { ...DELETED, ...(query.searchStr.trim() && { patientId: related(Patient, named(query)) }) };
  const studies = await store.list(Study, { where, ...latestFirst(query) });
  const patients = await store.list(Patient, { where: { id: { $in: studies.map(({ patientId }) => patientId) } } });
  const data = studies.map(({ id, deletedAt, patientId, studyType, studyDate, reportStatus }) => ({
    id,
    deletedAt: deletedAt as string,
    patient: patients.find((patient) => patient.id === patientId)!,
    study: { studyType, studyDate, reportStatus },
  }));
  return { data, totalCount: await store.count(Study, where) };
}

export const deletedRoutes: Route[] = [
  { entity: Patient, remove: deletePatient, list: deletedPatients, restore: restorePatient },
  { entity: Study, remove: deleteStudy, list: deletedStudies, restore: restoreStudy },
].flatMap(({ entity, remove, list, restore }) => [
  route({
    method: 'DELETE',
    path: `/api/entity/${entity.name}/:id` as '/:id',
    access: 'user',
    documented: { summary: 'Hide a record, which a super admin can restore' },
    handle: ({ store, params }) => remove(store, params.id),
  }),
  route({
    method: 'GET',
    path: `/api/entity/${entity.name}/deleted_list`,
    access: 'superAdmin',
    documented: { summary: 'List the deleted records' },
    query: DeletedQuery,
    async handle({ store, query }) {
      await store.audit({ eventType: 'VIEW', eventDetail: `${entity.label}: the deleted records` });
      return list(store.elevated(), query);
    },
  }),
  route({
    method: 'POST',
    path: `/api/entity/${entity.name}/Restore/:id` as '/:id',
    access: 'superAdmin',
    documented: { summary: 'Restore a deleted record' },
    handle: ({ store, params }) => restore(store.elevated(), params.id),
  }),
  route({
    method: 'POST',
    path: `/api/entity/${entity.name}/Purge/:id` as '/:id',
    access: 'superAdmin',
    documented: { summary: 'Erase a deleted record for good, with its images and reports' },
    handle: ({ store, params }) => purge(store.elevated(), entity, params.id),
  }),
]);

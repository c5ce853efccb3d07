import {
  folderOf,
  RECORDER_STATES,
  type HandoutRecord,
  type RecorderRecord,
  type RecorderState,
} from '@chordae/domain/recorders/recorders.ts';
import { Asset } from '@chordae/domain/entities/assets.ts';
import { keysOf, PROCEDURE_STATUSES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Handout, Recording } from '@chordae/domain/entities/recorders.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import Type from 'typebox';
import { escapeLike, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { pageOf, pagingParameters } from '../entities/paging.ts';
import { studyRecords } from '../worklist/study-records.ts';

const listParameters = {
  pageNo: pagingParameters.pageNo,
  pageSize: pagingParameters.pageSize,
  siteId: Type.Optional(Type.String()),
  searchStr: Type.String({ maxLength: 200, default: '' }),
};
const URGENCY: RecorderState[] = ['OVERDUE', 'OUT', 'AVAILABLE'];

const patternsOf = (search: string): { $like: string }[] =>
  search
    .split(/[\s,]+/)
    .filter(Boolean)
    .slice(0, 6)
    .map((word) => ({ $like: `%${escapeLike(word)}%` }));

function ofPatient(store: Store, pattern: { $like: string }): Where<typeof Handout> {
  const patients = store.valuesOf(Patient, 'id', { $or: [{ name: pattern }, { patientId: pattern }] });
  return { studyId: { $in: store.valuesOf(Study, 'id', { patientId: { $in: patients } }) } };
}

async function handoutRecords(store: Store, handouts: Row<typeof Handout>[]): Promise<HandoutRecord[]> {
  const studyIds = { $in: handouts.map(({ studyId }) => studyId) };
  const studies = await studyRecords(store, await store.list(Study, { where: { id: studyIds } }));
  const assets = await store.list(Asset, { where: { id: { $in: handouts.map(({ assetId }) => assetId) } } });
  const files = await store
    .elevated()
    .list(StudyFile, { where: { studyId: studyIds, fileType: 'RAW_EDF' }, fields: ['studyId'] });
  const troubled = await store.elevated().list(Recording, {
    where: { studyFileId: { $in: files.map(({ id }) => id) }, problem: { $ne: null } },
    fields: ['studyFileId', 'problem'],
  });
  const studyOf = new Map(files.map(({ id, studyId }) => [id, studyId]));
  return handouts.flatMap((handout) => {
    const study = studies.find(({ id }) => id === handout.studyId);
    const assetIdentity = assets.find(({ id }) => id === handout.assetId)!.assetIdentity;
    const problem = troubled.find(({ studyFileId }) => studyOf.get(studyFileId) === handout.studyId)?.problem ?? null;
    return study ? { ...store.present(Handout, handout), assetIdentity, study, problem } : [];
  });
}

export const listRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/entity/AssetEntity/recorder_list',
    access: 'user',
    documented: { summary: 'Recorders with their patients, the longest overdue first' },
    query: Type.Object({ ...listParameters, state: Type.Optional(Type.Enum(keysOf(RECORDER_STATES))) }),
    async handle({ store, query: { siteId, searchStr, state, pageNo, pageSize = 20 } }) {
      const named = patternsOf(searchStr).map((pattern) => ({
        $or: [
          { assetIdentity: pattern },
          { id: { $in: store.valuesOf(Handout, 'assetId', { returnedAt: null, ...ofPatient(store, pattern) }) } },
        ],
      }));
      const assets = await store.list(Asset, { where: { $and: [{ siteId: siteId ?? { $ne: null } }, ...named] } });
      const open = await store.list(Handout, { where: { returnedAt: null, ...(siteId && { siteId }) } });
      const openOf = new Map(open.map((handout) => [handout.assetId, handout]));
      const now = new Date().toISOString();
      const all = assets.map((asset) => {
        const dueAt = openOf.get(asset.id)?.dueAt ?? '';
        return { asset, dueAt, state: (dueAt ? (dueAt < now ? 'OVERDUE' : 'OUT') : 'AVAILABLE') as RecorderState };
      });
      const { compare } = new Intl.Collator('en', { numeric: true });
      const wanted = all
        .filter((one) => !state || one.state === state || (state === 'OUT' && one.state === 'OVERDUE'))
        .toSorted(
          (a, b) =>
            URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state) ||
            compare(a.dueAt, b.dueAt) ||
            compare(a.asset.assetIdentity, b.asset.assetIdentity),
        );
      const page = wanted.slice((pageNo - 1) * pageSize, pageNo * pageSize);
      const handouts = await handoutRecords(
        store,
        page.flatMap(({ asset }) => openOf.get(asset.id) ?? []),
      );
      const data = page.map((one): RecorderRecord => ({
        ...store.present(Asset, one.asset),
        state: one.state,
        folder: folderOf(one.asset),
        handout: handouts.find(({ assetId }) => assetId === one.asset.id) ?? null,
      }));
      return { data, totalCount: wanted.length };
    },
  }),
  route({
    method: 'GET',
    path: '/api/entity/HandoutEntity/handout_list',
    access: 'user',
    documented: {
      summary: 'Hand-outs with their studies, newest first. NONE is a recorder that is back without its data.',
    },
    query: Type.Object({
      ...listParameters,
      procedureStatus: Type.Optional(Type.Enum([...keysOf(PROCEDURE_STATUSES), 'NONE'] as const)),
    }),
    async handle({ store, query: { siteId, searchStr, procedureStatus: status, pageNo, pageSize = 20 } }) {
      const named = patternsOf(searchStr).map((pattern) => ({
        $or: [{ assetId: { $in: store.valuesOf(Asset, 'id', { assetIdentity: pattern }) } }, ofPatient(store, pattern)],
      }));
      const where = {
        ...(siteId && { siteId }),
        ...(status && {
          studyId: { $in: store.valuesOf(Study, 'id', { procedureStatus: status === 'NONE' ? null : status }) },
        }),
        $and: named,
      };
      const handouts = await store.list(Handout, {
        where,
        orderBy: { handedOutAt: 'desc', id: 'desc' },
        ...pageOf(pageNo, pageSize),
      });
      return { data: await handoutRecords(store, handouts), totalCount: await store.count(Handout, where) };
    },
  }),
];

import { Asset } from '@chordae/domain/entities/assets.ts';
import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { EcgStrip, Handout, Recording, UnmatchedFile } from '@chordae/domain/entities/recorders.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField, notFound } from '@chordae/domain/errors.ts';
import { DOCUMENT_TYPES, documentTypesOf } from '@chordae/domain/study-documents.ts';
import Type from 'typebox';
import { escapeLike } from '../../data/query.ts';
import { route, type Route } from '../../platform/route.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { pageOf, pagingParameters } from '../entities/paging.ts';
import { attachDocument } from '../study-documents/attach.ts';
import { fileRecording, holdFile } from './filing.ts';
import { wornStudy } from './handouts.ts';

const PATH = '/api/entity/UnmatchedFileEntity';
const UNREADABLE = conflict('UNREADABLE', 'This file cannot be read. Have it sent again, and set this one aside.');

export const reconcileRoutes: Route[] = [
  route({
    method: 'GET',
    path: `${PATH}/unmatched_list`,
    access: 'user',
    documented: { summary: 'Recordings and PDFs that wait for a person, oldest first' },
    query: Type.Object({
      pageNo: pagingParameters.pageNo,
      pageSize: pagingParameters.pageSize,
      searchStr: Type.String({ maxLength: 200, default: '' }),
      dismissed: Type.Boolean({ default: false }),
    }),
    async handle({ store, query: { pageNo, pageSize = 20, searchStr, dismissed } }) {
      const pattern = { $like: `%${escapeLike(searchStr.trim())}%` };
      const where = { dismissal: dismissed ? { $ne: null } : null, $or: [{ fileName: pattern }, { detail: pattern }] };
      const files = await store.list(UnmatchedFile, { where, orderBy: { id: 'asc' }, ...pageOf(pageNo, pageSize) });
      const assets = await store.list(Asset, { where: { id: { $in: files.flatMap(({ assetId }) => assetId ?? []) } } });
      const data = files.map((file) => ({
        ...store.present(UnmatchedFile, file),
        assetIdentity: assets.find(({ id }) => id === file.assetId)?.assetIdentity ?? null,
      }));
      return { data, totalCount: await store.count(UnmatchedFile, where) };
    },
  }),
  route({
    method: 'GET',
    path: `${PATH}/:id/content`,
    access: 'user',
    documented: { summary: 'The file that waits', answerType: 'application/octet-stream' },
    async handle({ store, params, ctx, platform }) {
      const file = await store.elevated().get(UnmatchedFile, (await store.get(UnmatchedFile, params.id)).id);
      if (file.reason === 'UNREADABLE_PDF') throw UNREADABLE;
      await store.audit({
        eventType: 'EXPORT',
        eventDetail: 'Unmatched file',
        about: { entity: UnmatchedFile, row: file },
      });
      ctx.attachment(file.fileName);
      ctx.type = file.contentType;
      ctx.body = (await storedFiles(platform).open(file.storeKey)).body;
      ctx.length = file.byteSize;
    },
  }),
  route({
    method: 'POST',
    path: `${PATH}/:id/file`,
    access: 'user',
    documented: { summary: 'Put a waiting file in a study: a recording as its recording, a PDF as `fileType`' },
    body: Type.Object({
      studyId: Type.String(),
      fileType: Type.Enum(keysOf(DOCUMENT_TYPES), { default: 'HOLTER_REPORT' }),
    }),
    handle: ({ store: caller, params, body: { studyId, fileType } }) =>
      caller.transaction(async (store) => {
        const { id } = await store.get(UnmatchedFile, params.id, { action: 'update', lock: true });
        const study = await store.get(Study, studyId, { action: 'update', lock: true });
        const elevated = store.elevated();
        const { facts, pageCount, siteId, reason, assetId, fileName, contentType, byteSize, storeKey } =
          await elevated.get(UnmatchedFile, id);
        if (reason === 'UNREADABLE_PDF') throw UNREADABLE;
        if (study.siteId !== siteId) throw invalidField('studyId', 'This study is at another site than the file.');
        if (facts) wornStudy(study);
        else if (!documentTypesOf(study.studyType).includes(fileType))
          throw invalidField(
            'fileType',
            `${STUDY_TYPES[study.studyType]} studies have no ${DOCUMENT_TYPES[fileType]}.`,
          );
        await elevated.remove(UnmatchedFile, id);
        const stored = { fileName, contentType, byteSize, storeKey };
        const handout = await store.find(Handout, { studyId }, { orderBy: { handedOutAt: 'desc' } });
        const file = facts
          ? await fileRecording(
              elevated,
              { ...stored, facts },
              { studyId, assetId: assetId ?? handout?.assetId ?? null },
            )
          : await attachDocument(store, studyId, fileType, { ...stored, pageCount: pageCount! });
        return store.present(StudyFile, file);
      }),
  }),
  route({
    method: 'POST',
    path: '/api/files/:id/detach',
    access: 'user',
    documented: { summary: 'Take a recording and its strips out of the wrong study, into reconciliation' },
    async handle({ store: caller, params: { id } }) {
      await caller.transaction(async (store) => {
        const study = await store.get(Study, (await store.get(StudyFile, id)).studyId, {
          action: 'update',
          lock: true,
        });
        const elevated = store.elevated();
        const recording = await elevated.find(Recording, { studyFileId: id });
        if (!recording) throw notFound(Recording.label);
        if (study.reportingDoctorId && !study.amending)
          throw conflict('SIGNED', 'This report is confirmed. Open an amendment first.');
        const { id: studyId, siteId } = study;
        const { fileName, contentType, byteSize, storeKey } = await elevated.get(StudyFile, id);
        const stored = { fileName: fileName!, contentType: contentType!, byteSize: byteSize!, storeKey };
        await holdFile(elevated, { ...stored, siteId, facts: recording.facts }, 'DETACHED');
        for (const strip of await elevated.ids(EcgStrip, { where: { studyId, studyFileId: id } }))
          await elevated.remove(EcgStrip, strip);
        await elevated.remove(Recording, recording.id);
        await elevated.remove(StudyFile, id);

        const other = await elevated.find(StudyFile, { studyId, fileType: 'RAW_EDF' }, { orderBy: { id: 'desc' } });
        const isWorn = await elevated.count(Handout, { studyId, returnedAt: null });
        await elevated.update(Study, studyId, {
          studyFilesCount: study.studyFilesCount - 1,
          ecgId: other?.id ?? null,
          ...(!other &&
            study.procedureStatus !== 'ANALYSED' && { procedureStatus: isWorn ? 'DEVICE_ON_PATIENT' : null }),
        });
      });
    },
  }),
];

import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import { DOCUMENT_TYPES, SLOTS, type DocumentType } from '@chordae/domain/study-documents.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { attachDocument, discardDocument } from './attach.ts';
import { flagHooks } from './flags.ts';
import { bodyOf, receiveDocument } from './receive.ts';

const PATH = '/api/entity/StudyEntity/:id/documents';

const NEWEST: Record<string, DocumentType[]> = {
  StudyStressReferralFileByStudy: ['HOLTER_REFERRAL', 'ECHO_REFERRAL'],
  StudyStressECGFileByStudy: ['STRESS_ECG_REPORT'],
  TwelveLeadFileByStudy: ['HOLTER_ECG'],
};

const newestRoutes = Object.entries(NEWEST).map(([call, fileTypes]) => {
  const name = DOCUMENT_TYPES[fileTypes[0] as DocumentType];
  return route({
    method: 'GET',
    path: `/api/entity/StudyFileEntity/${call}/:studyId` as '/:studyId',
    access: 'user',
    documented: { summary: `The record of a study's newest ${name}. Its content is at /api/files/{studyFileId}` },
    async handle({ store, params }) {
      const { id: studyId } = await store.get(Study, params.studyId);
      const file = await store.find(StudyFile, { studyId, fileType: { $in: fileTypes } }, { orderBy: { id: 'desc' } });
      if (!file) throw new ApiError(404, 'NOT_FOUND', `No ${name} has been uploaded`);
      return { ...store.present(StudyFile, file), studyFileId: file.id };
    },
  });
});

export const studyDocuments: Feature = {
  hooks: flagHooks,
  routes: [
    ...newestRoutes,
    route({
      method: 'GET',
      path: PATH,
      access: 'user',
      documented: { summary: "A study's documents, newest first" },
      async handle({ store, params }) {
        const { id: studyId } = await store.get(Study, params.id);
        const where = { studyId, fileType: { $in: keysOf(DOCUMENT_TYPES) } };
        const files = await store.list(StudyFile, { where, orderBy: { id: 'desc' } });
        return { data: files.map((file) => store.present(StudyFile, file)), totalCount: files.length };
      },
    }),
    route({
      method: 'POST',
      path: PATH,
      access: 'user',
      query: Type.Object({ fileType: Type.String(), fileName: Type.String({ minLength: 1, maxLength: 1000 }) }),
      documented: { summary: 'Put the file that is the body in a slot', bodyType: 'application/octet-stream' },
      async handle({ store, params, query: { fileType, fileName }, ctx, platform }) {
        const { id, studyType } = await store.get(Study, params.id, { action: 'update' });
        const { offered } = SLOTS[studyType];
        const slot = offered.find((one) => one === fileType);
        if (!slot) throw invalidField('fileType', `${STUDY_TYPES[studyType]} studies take ${offered.join(', ')}.`);
        const document = await receiveDocument(platform, bodyOf(ctx), { fileName });
        return store.present(StudyFile, await attachDocument(store, id, slot, document));
      },
    }),
    route({
      method: 'DELETE',
      path: '/api/files/:id',
      access: 'user',
      documented: { summary: 'Take an uploaded document out of its study' },
      handle: ({ store, params }) => discardDocument(store, params.id),
    }),
  ],
};

import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { NOT_THIS_PATIENT, TEST_DATA_STATUSES, type TestDataAnswer } from '@chordae/domain/holter/test-data.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route } from '../../platform/route.ts';
import { storedFiles } from '../documents/stored-files.ts';
import { reportState } from '../reports/report-state.ts';
import { attachDocument } from '../study-documents/attach.ts';
import { bodyOf, receiveDocument } from '../study-documents/receive.ts';
import { confirmAsItStands } from './confirm.ts';
import { holterStudy } from './holter-study.ts';
import { refuseBrokenPages } from './pdf-text.ts';

/** Answers why the report still awaits confirmation, if it does. The file is kept either way. */
async function confirmAmended(store: Store, studyId: string, studyFileId: string): Promise<string | null> {
  const state = await reportState(store, studyId);
  const { signed, study, actions, testData } = state;
  if (signed && !study.amending) return null;
  if (testData?.studyFileId !== studyFileId) return 'Someone has since uploaded other test data.';
  if (!actions.includes('sign'))
    return `It awaits confirmation by ${signed?.signedDocument.signature?.doctor.name ?? 'a reporting doctor'}.`;
  try {
    await confirmAsItStands(store, state, { amendmentReason: 'The test data was amended.' });
    return null;
  } catch (error) {
    if (!(error instanceof ApiError) || error.status >= 500) throw error;
    return ['It is not confirmed yet.', ...new Set([error, ...error.errors].map(({ message }) => message))].join(' ');
  }
}

export const testDataRoute = route({
  method: 'POST',
  path: '/api/entity/StudyEntity/:id/testData',
  access: 'user',
  query: Type.Object({
    fileName: Type.Optional(Type.String({ minLength: 1, maxLength: 1000 })),
    reportStatus: Type.Optional(Type.Enum(keysOf(TEST_DATA_STATUSES))),
    urgent: Type.Optional(Type.Boolean()),
  }),
  documented: { summary: 'Upload the PDF that is the body as test data', bodyType: 'application/pdf' },
  async handle({ store, params, query, ctx, platform }): Promise<TestDataAnswer> {
    const { id } = await holterStudy(store, params.id, { action: 'update' });
    const { fileName = 'test-data.pdf', urgent } = query;
    const document = await receiveDocument(platform, bodyOf(ctx), { fileName, onlyPdf: true });
    await refuseBrokenPages(await storedFiles(platform).fetch(document.storeKey));
    const file = await store.transaction(async (transaction) => {
      if (urgent !== undefined) await transaction.update(Study, id, { urgent });
      return attachDocument(transaction, id, 'HOLTER_REPORT', document);
    });
    const waiting = query.reportStatus === 'CONFIRMED_HOLTER' ? await confirmAmended(store, id, file.id) : null;
    const doubt = file.namesSomeoneElse && !waiting?.includes(NOT_THIS_PATIENT) ? NOT_THIS_PATIENT : null;
    const { reportStatus } = await store.get(Study, id);
    return { studyFileId: file.id, reportStatus, notice: [waiting, doubt].filter(Boolean).join(' ') || null };
  },
});

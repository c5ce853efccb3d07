import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { comparableText } from '@chordae/domain/reports/text.ts';
import type { ReportVersion } from '@chordae/domain/reports/working.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { restoreTestData } from '../holter/current-test-data.ts';
import { recordStep } from '../holter/steps.ts';
import { restoreMeasurements } from '../measurements/amendment.ts';
import { restoreStrips } from '../ecg/strips.ts';
import { restoreKeyImages } from './key-images.ts';
import { withStudyLocked } from './policy.ts';
import { reportState, workingReport } from './report-state.ts';
import { SaveBody, saveReport } from './save.ts';
import { addAddendum } from './sign.ts';

const PATH = '/api/entity/StudyEntity/:id/report';
const MAX_VERSIONS_LISTED = 1000;

/** Newest first. */
async function versionsOf(store: Store, studyId: string): Promise<ReportVersion[]> {
  const { template } = (await reportState(store, studyId)).context;
  const rows = await store.list(Report, {
    where: { studyId },
    orderBy: { version: 'desc' },
    limit: MAX_VERSIONS_LISTED,
  });
  return rows.map(
    ({ id, version, created, authorName, reportStatus, isAutosave, reportDataGenerated, signedDocument }) => {
      const addenda = signedDocument?.addenda.map(({ doctor, text }) => `Addendum by ${doctor.name}: ${text}`) ?? [];
      return {
        id,
        version,
        created,
        authorName: authorName ?? '',
        reportStatus,
        isAutosave,
        amendmentReason: signedDocument?.signature?.amendmentReason ?? null,
        text: [comparableText(reportDataGenerated, template), ...addenda].join('\n\n'),
      };
    },
  );
}

export const reportRoutes: Route[] = [
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    handle: async ({ store, params }) => workingReport(await reportState(store, params.id)),
  }),
  route({
    method: 'POST',
    path: PATH,
    access: 'user',
    body: SaveBody,
    handle: ({ store, params, body }) => saveReport(store, params.id, body),
  }),
  route({
    method: 'GET',
    path: `${PATH}/context`,
    access: 'user',
    handle: async ({ store, params }) => (await reportState(store, params.id)).context,
  }),
  route({
    method: 'GET',
    path: `${PATH}/versions`,
    access: 'user',
    handle: async ({ store, params }) => ({ data: await versionsOf(store, params.id) }),
  }),
  route({
    method: 'POST',
    path: `${PATH}/addendum`,
    access: 'user',
    body: Type.Object({ text: Type.String({ maxLength: MAX_SENTENCE }) }),
    handle: ({ store: caller, params, body }) =>
      withStudyLocked(caller, params.id, ['addendum'], async (store) => {
        const state = await reportState(store, params.id);
        if (!state.signed) throw conflict('NOT_CONFIRMED', 'The report has not been confirmed.');
        if (!body.text.trim()) throw invalidField('text', PROBLEMS.required);
        await addAddendum(store, state, state.signed, body.text.trim());
        return workingReport(await reportState(store, params.id));
      }),
  }),
  route({
    method: 'DELETE',
    path: `${PATH}/amendment`,
    access: 'user',
    handle: ({ store: caller, params }) =>
      withStudyLocked(caller, params.id, ['edit', 'amend'], async (store, study) => {
        if (!study.amending) return;
        const { signed } = await reportState(store, study.id);
        await restoreMeasurements(store.elevated(), study.id);
        await restoreKeyImages(store.elevated(), study.id, signed?.signedDocument.keyImages ?? []);
        await restoreStrips(store.elevated(), study.id, signed?.signedDocument.ecgStrips);
        await restoreTestData(store.elevated(), study.id, signed?.signedDocument.testData);
        await store.elevated().update(Study, study.id, { amending: false, reportStatus: 'CONFIRMED' });
        await recordStep(store, study.id, 'DISCARDED');
      }),
  }),
];

import { HolterReport } from '@chordae/domain/entities/holter.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { holterStudy } from './holter-study.ts';
import { recordStep, requestChanges } from './steps.ts';

const PATH = '/api/entity/StudyEntity/:id/correspondence';
const MAX_STEPS = 500;
const FIELDS = ['created', 'event', 'reportStatus', 'correspondence', 'authorName', 'authorType', 'fileName'] as const;

async function threadOf(store: Store, studyId: string): Promise<object> {
  const { id } = await store.get(Study, studyId);
  return { data: await store.list(HolterReport, { where: { studyId: id }, orderBy: { id: 'asc' }, fields: FIELDS }) };
}

export const correspondenceRoutes: Route[] = [
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    documented: { summary: "A Holter-like study's messages and changes of status, oldest first" },
    handle: ({ store, params }) => threadOf(store, params.id),
  }),
  route({
    method: 'POST',
    path: PATH,
    access: 'user',
    documented: { summary: 'Add a message, and with it request changes or send the report for confirmation' },
    body: Type.Object({
      correspondence: Type.Optional(Type.String({ maxLength: MAX_SENTENCE })),
      reportStatus: Type.Optional(Type.Enum(['AWAITING_CARDIOLOGIST_CONFIRMATION', 'CARDIOLOGIST_CHANGES_PENDING'])),
    }),
    handle: ({ store: caller, params, body: { correspondence, reportStatus } }) =>
      caller.transaction(async (store) => {
        const study = await holterStudy(store, params.id, { action: 'report', lock: true });
        const { id } = study;
        if ((await store.count(HolterReport, { studyId: id })) >= MAX_STEPS)
          throw conflict('TOO_MANY_MESSAGES', `A study's correspondence takes at most ${MAX_STEPS} entries.`);
        if (reportStatus && isConfirmed(study.reportStatus) && !study.amending)
          throw conflict('CONFIRMED', 'The report is confirmed. Only an amendment can change it.');
        if (reportStatus === 'CARDIOLOGIST_CHANGES_PENDING') await requestChanges(store, study, correspondence);
        else if (reportStatus && reportStatus !== study.reportStatus) {
          await store.elevated().update(Study, id, { reportStatus });
          await recordStep(store, id, 'SUBMITTED', { correspondence });
        } else if (correspondence?.trim()) await recordStep(store, id, 'MESSAGE', { correspondence });
        else throw invalidField('correspondence', PROBLEMS.required);
        return threadOf(store, id);
      }),
  }),
];

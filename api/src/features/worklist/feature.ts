import { Study } from '@chordae/domain/entities/studies.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { isDeepStrictEqual } from 'node:util';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Feature } from '../../platform/feature.ts';
import { answersCalls } from '../../platform/processes/roles.ts';
import { route } from '../../platform/route.ts';
import { updateStudy } from '../patients/update-study.ts';
import { forgetListIndex, listIndexOf } from './list-index/list-index.ts';
import { patientListRoutes } from './patient-list.ts';
import { queueCountsRoute } from './queues.ts';
import { saveFiltersRoute } from './saved-filters.ts';
import { studyListRoutes } from './study-list.ts';
import { studyRecords } from './study-records.ts';

async function studyRecord(store: Store, id: string): Promise<StudyRecord> {
  return (await studyRecords(store, [await store.get(Study, id)]))[0] as StudyRecord;
}

export const worklist: Feature = {
  start(platform) {
    if (!answersCalls(platform.config)) return;
    // Signing in need not wait for it. A list that finds it unread reads it, and reports the failure.
    listIndexOf(platform)
      .fresh()
      .catch((err: unknown) => platform.log.warn({ err }, 'The lists could not be read'));
  },
  onCommit(commits, platform) {
    if (answersCalls(platform.config)) listIndexOf(platform).note(commits);
  },
  onMissed: forgetListIndex,
  routes: [
    ...studyListRoutes,
    ...patientListRoutes,
    queueCountsRoute,
    saveFiltersRoute,
    route({
      method: 'GET',
      path: '/api/entity/StudyEntity/:id',
      access: 'user',
      handle: ({ store, params }) => studyRecord(store, params.id),
    }),
    route({
      method: 'GET',
      path: '/api/entity/StudyEntity/:id/studyFilesCount',
      access: 'user',
      documented: { summary: 'How many files the study has, as a bare number' },
      async handle({ store, params, ctx }) {
        ctx.type = 'json';
        return String((await store.get(Study, params.id)).studyFilesCount);
      },
    }),
    route({
      method: 'PUT',
      path: '/api/entity/StudyEntity/:id',
      access: 'user',
      body: Type.Record(Type.String(), Type.Unknown()),
      async handle({ store, params: { id }, body: { patient, ...fields } }) {
        // A record that was read can be sent back with its patient, but a change there must not be lost silently.
        if (patient && !isDeepStrictEqual(patient, (await studyRecord(store, id)).patient)) {
          throw invalidField('patient', 'Change a patient through PatientEntity');
        }
        await updateStudy(store, id, fields);
        return studyRecord(store, id);
      },
    }),
  ],
};

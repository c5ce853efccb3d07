import { Patient } from '@chordae/domain/entities/studies.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { answerTask } from '../../platform/task.ts';
import { fetchFromPacs, markComparison } from './fetch-task.ts';
import { checkPacs } from './peer.ts';
import { searchPacs } from './search.ts';
import { sendRoutes } from './send-routes.ts';
import { sendToPacs } from './transfer-job.ts';

const STUDIES = '/api/entity/PatientEntity/:id/pacsStudies';

export const pacs: Feature = {
  jobs: [sendToPacs, fetchFromPacs],
  hooks: [checkPacs, markComparison],
  routes: [
    ...sendRoutes,
    route({
      method: 'GET',
      path: STUDIES,
      access: 'user',
      documented: { summary: 'The studies that the site’s PACS holds under the patient’s id' },
      async handle({ store, params, platform }) {
        const row = await store.get(Patient, params.id, { action: 'update' });
        await store.audit({ eventType: 'VIEW', eventDetail: 'Studies in the PACS', about: { entity: Patient, row } });
        return searchPacs(platform, row);
      },
    }),
    route({
      method: 'POST',
      path: STUDIES,
      access: 'user',
      documented: { summary: 'Start fetching one of them' },
      body: Type.Object({
        studyInstanceUid: Type.String({ pattern: '^[0-9.]{1,64}$' }),
        comparisonOnly: Type.Optional(Type.Boolean({ description: 'Unless false, no report is owed on it.' })),
      }),
      async handle(call) {
        const { store, params, body } = call;
        const { id: patientId } = await store.get(Patient, params.id, { action: 'update' });
        const { studyInstanceUid, comparisonOnly = true } = body;
        return answerTask(call, await fetchFromPacs.start(store, { patientId, studyInstanceUid, comparisonOnly }));
      },
    }),
  ],
};

import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { AGGREGATIONS } from '@chordae/domain/measurements/entry.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { snapshotOnAmending } from './amendment.ts';
import { applyImport } from './cart-import.ts';
import { addReading, chooseAggregation } from './edits.ts';
import { exportRoute } from './export-route.ts';
import { importStructuredReport } from './import-job.ts';
import { editing } from './lock.ts';
import { Name, readingRoutes, StageName, TypedReading, typedReading } from './reading-routes.ts';
import { sheetOf } from './sheet.ts';
import { patientTrend } from './study-values.ts';

const PATH = '/api/entity/StudyEntity/:id/measurements';
const ConfirmedReading = Type.Object({ ...TypedReading.properties, fromServiceViewer: Type.Optional(Type.Boolean()) });

export const measurements: Feature = {
  jobs: [importStructuredReport],
  hooks: [snapshotOnAmending],
  routes: [
    ...readingRoutes,
    exportRoute,
    route({ method: 'GET', path: PATH, access: 'user', handle: ({ store, params }) => sheetOf(store, params.id) }),
    route({
      method: 'POST',
      path: PATH,
      access: 'user',
      body: Type.Object({ readings: Type.Array(ConfirmedReading, { minItems: 1, maxItems: 200 }) }),
      async handle({ store, params, body }) {
        await store.transaction(async (all) => {
          for (const reading of body.readings) {
            const source = reading.fromServiceViewer ? 'SERVICE_VIEWER' : 'TYPED';
            await addReading(all, { ...typedReading(params.id, reading), source });
          }
        });
        return sheetOf(store, params.id);
      },
    }),
    route({
      method: 'PUT',
      path: `${PATH}/aggregation`,
      access: 'user',
      body: Type.Object({ name: Name, stage: StageName, aggregation: Type.Enum(keysOf(AGGREGATIONS)) }),
      async handle({ store, params, body: { name, stage = null, aggregation } }) {
        await chooseAggregation(store, { studyId: params.id, name, stage }, aggregation);
        return sheetOf(store, params.id);
      },
    }),
    route({
      method: 'POST',
      path: `${PATH}/import`,
      access: 'user',
      async handle({ store, params }) {
        // A super admin who has just mapped an item may take it in, although they measure nothing themselves.
        const isSuperAdmin = store.actor.kind === 'user' && store.actor.superAdmin;
        const { id } = await store.get(Study, params.id);
        await editing(isSuperAdmin ? store.elevated() : store, id, (elevated) => applyImport(elevated, id));
        return sheetOf(store, id);
      },
    }),
    route({
      method: 'GET',
      path: '/api/entity/PatientEntity/:id/measurements',
      access: 'user',
      handle: async ({ store, params }) => ({
        data: await patientTrend(store, (await store.get(Patient, params.id)).id),
      }),
    }),
  ],
};

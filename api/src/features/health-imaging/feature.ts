import { StudyFile } from '@chordae/domain/entities/files.ts';
import { AhiDatastore } from '@chordae/domain/entities/outside-services.ts';
import { Job } from '@chordae/domain/entities/platform.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { reachDatastore } from '../../adapters/health-imaging.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { causeOf, noteProblem } from '../images/moving.ts';
import { datastoreAccess, importLane } from './datastore.ts';
import { awaitImport, verifyImport } from './finish-import.ts';
import { healthImagingHooks, whatIsLacking } from './hooks.ts';
import { proxyRoutes } from './proxy-routes.ts';
import { queueImport, stageImport } from './start-import.ts';
import { importAgain, queueWithdrawal, withdrawImageSet } from './withdraw.ts';

export const healthImaging: Feature = {
  jobs: [stageImport, awaitImport, verifyImport, withdrawImageSet, importAgain],
  hooks: healthImagingHooks,
  routes: [
    ...proxyRoutes,
    route({
      method: 'POST',
      path: '/api/entity/StudyEntity/ImportAhi/:id',
      access: 'user',
      documented: { summary: 'Send a study’s local images to the site’s HealthImaging data store now' },
      async handle({ store: caller, params }) {
        const { id: studyId, siteId } = await caller.get(Study, params.id, { action: 'store' });
        await caller.elevated().transaction(async (store) => {
          const lacking = await whatIsLacking(store, (await store.get(Site, siteId)).ahiDatastoreId);
          if (lacking) throw conflict('NO_DATASTORE', lacking);
          const lane = importLane(studyId);
          await noteProblem(store, studyId, null);
          if (await store.count(Job, { lane, status: 'WAITING' })) return store.hasten(lane);
          for (const id of await store.ids(StudyFile, { where: { studyId, store: 'ORTHANC', jobid: { $ne: null } } }))
            await store.update(StudyFile, id, { jobid: null });
          await queueImport(store, studyId, 0);
        });
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/StudyEntity/DeleteAhi/:id',
      access: 'user',
      documented: { summary: 'Bring a study’s images back from HealthImaging, and delete them there' },
      async handle({ store: caller, params }) {
        const { id: studyId } = await caller.withDeleted().get(Study, params.id, { action: 'store' });
        await caller.elevated().transaction(async (store) => {
          const where = { studyId, store: 'HEALTH_IMAGING' } as const;
          const files = await store.list(StudyFile, { where, fields: ['ahiDatastoreId', 'ahiImageSetId'] });
          for (const [file] of Map.groupBy(files, (each) => each.ahiImageSetId).values())
            await queueWithdrawal(store, file!, false);
        });
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/AhiDatastoreEntity/:id/test',
      access: 'superAdmin',
      documented: { summary: 'Whether the data store answers' },
      async handle({ store, params, platform }) {
        const { id } = await store.get(AhiDatastore, params.id);
        const problem =
          (await whatIsLacking(platform.system, id)) ??
          (await reachDatastore(await datastoreAccess(platform, id)).then(
            (status) => (status === 'ACTIVE' ? null : `The datastore is ${status}.`),
            causeOf,
          ));
        return { problem };
      },
    }),
  ],
};

import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Archive } from '@chordae/domain/entities/outside-services.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { DAY_MS } from '@chordae/domain/time.ts';
import type { Feature } from '../../platform/feature.ts';
import { repeat } from '../../platform/repeat.ts';
import { route } from '../../platform/route.ts';
import { answerTask } from '../../platform/task.ts';
import { causeOf } from '../images/moving.ts';
import { archiveOnRequest, eraseArchived, reasonToStay } from './archive-study.ts';
import { bucketOf } from './bucket.ts';
import { archiveHooks } from './hooks.ts';
import { restoreImages, startRestore } from './restore.ts';
import { archiveDue, queueEverySite } from './site-rule.ts';
import { storageRoutes } from './storage-routes.ts';

export const archive: Feature = {
  jobs: [archiveOnRequest, archiveDue, restoreImages, eraseArchived],
  hooks: archiveHooks,
  lead: ({ log, system }) => repeat('Queueing the archiving', DAY_MS, log, () => queueEverySite(system)).stop,
  routes: [
    ...storageRoutes,
    route({
      method: 'POST',
      path: '/api/entity/StudyEntity/Archive/:id',
      access: 'user',
      documented: { summary: 'Archive a signed study’s images now' },
      async handle(call) {
        const study = await call.store.get(Study, call.params.id, { action: 'store' });
        const reason = await reasonToStay(call.store.elevated(), study);
        if (reason) throw conflict('STAYS', reason);
        return answerTask(call, await archiveOnRequest.start(call.store, { studyId: study.id }));
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/StudyEntity/RestoreImages/:id',
      access: 'user',
      documented: { summary: 'Start restoring all of a study’s archived images' },
      async handle({ store, params }) {
        await startRestore(store.elevated(), (await store.get(Study, params.id)).id);
        return store.present(Study, await store.get(Study, params.id));
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/StudyFileEntity/Restore/:id',
      access: 'user',
      documented: { summary: 'Start restoring one archived file' },
      async handle({ store, params }) {
        const { id, studyId } = await store.get(StudyFile, params.id);
        await startRestore(store.elevated(), studyId, { id });
        return store.present(StudyFile, await store.get(StudyFile, id));
      },
    }),
    route({
      method: 'GET',
      path: '/api/entity/StudyFileEntity/checkRestore/:id',
      access: 'user',
      documented: { summary: 'True while the file is still restoring' },
      handle: async ({ store, params }) => (await store.get(StudyFile, params.id)).status === 'RESTORING',
    }),
    route({
      method: 'POST',
      path: '/api/entity/ArchiveEntity/:id/test',
      access: 'superAdmin',
      documented: { summary: 'Whether the bucket answers' },
      async handle({ store, params, platform }) {
        const bucket = await bucketOf(platform, (await store.get(Archive, params.id)).id);
        return { problem: await bucket.reach().then(() => null, causeOf) };
      },
    }),
  ],
};

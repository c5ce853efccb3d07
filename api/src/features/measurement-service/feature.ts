import { MeasurementService } from '@chordae/domain/entities/outside-services.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import type { ServiceOffer } from '@chordae/domain/measurements/service-events.ts';
import { echo } from '../../adapters/dimse/store.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { answerTask } from '../../platform/task.ts';
import { forwardStudy, imagesToForward, peerOf } from './forward.ts';
import { checkService, serviceOf } from './service.ts';
import { viewerRoutes } from './viewer-routes.ts';

const PATH = '/api/entity/StudyEntity/:id/measurementService';

export const measurementService: Feature = {
  jobs: [forwardStudy],
  hooks: [checkService],
  routes: [
    ...viewerRoutes,
    route({
      method: 'GET',
      path: PATH,
      access: 'user',
      documented: { summary: 'What the site’s measurement service offers' },
      async handle({ store, params }): Promise<ServiceOffer> {
        const { site, service } = await serviceOf(store.elevated(), (await store.get(Study, params.id)).siteId);
        const hasViewer = site.us2ViewerEnabled && service.frameUrl !== null;
        return { name: service.name, hasViewer, takesStudies: service.host !== null };
      },
    }),
    route({
      method: 'POST',
      path: PATH,
      access: 'user',
      documented: { summary: 'Send the study’s images to the site’s measurement service. Answers a task' },
      async handle(call) {
        const { id: studyId, siteId } = await call.store.get(Study, call.params.id, { action: 'send' });
        await serviceOf(call.store.elevated(), siteId);
        await imagesToForward(call.store, studyId);
        return answerTask(call, await forwardStudy.start(call.store, { studyId }));
      },
    }),
    route({
      method: 'POST',
      path: '/api/entity/MeasurementServiceEntity/:id/test',
      access: 'superAdmin',
      documented: { summary: 'Whether the service answers a C-ECHO' },
      async handle({ store, params, platform }) {
        const service = await store.get(MeasurementService, params.id);
        const site = await store.find(Site, { measurementServiceId: service.id });
        const problem = await peerOf(platform, service, site?.aETitle ?? 'CHORDAE').then(
          echo,
          (error: Error) => error.message,
        );
        return { problem: problem ?? null };
      },
    }),
  ],
};

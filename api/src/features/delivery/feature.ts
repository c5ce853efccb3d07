import type { Feature } from '../../platform/feature.ts';
import { deliverReport } from './deliver-job.ts';
import { distributeRoutes } from './distribute-routes.ts';
import { stopOutdated } from './outdated.ts';
import { checkProvider } from './providers.ts';
import { sendRoutes } from './send-routes.ts';
import { watchProviders } from './watch-providers.ts';

export const delivery: Feature = {
  jobs: [deliverReport],
  hooks: [checkProvider, stopOutdated],
  routes: [...sendRoutes, ...distributeRoutes],
  lead: watchProviders,
};

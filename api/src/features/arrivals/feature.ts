import { askOrthanc } from '../../adapters/orthanc/client.ts';
import type { Feature } from '../../platform/feature.ts';
import { followOrthanc } from './follow-orthanc.ts';
import { inspector } from './inspector.ts';
import { retryReception } from './receive.ts';
import { releaseHeld, releaseOnSiteChange } from './release-held.ts';
import { stowRoutes } from './stow.ts';

export const arrivals: Feature = {
  routes: stowRoutes,
  jobs: [retryReception, releaseHeld],
  hooks: [releaseOnSiteChange],
  health: { orthanc: ({ config }) => askOrthanc(config, '/system', { signal: AbortSignal.timeout(5000) }) },
  start(platform) {
    inspector.run('warmUp', undefined).catch((error: unknown) => platform.log.debug({ err: error }, 'No warm start'));
    return () => inspector.stop();
  },
  lead: (platform) => followOrthanc(platform).stop,
};

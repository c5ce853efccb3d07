import { STATUS_PATH } from '@chordae/domain/status.ts';
import type { Feature } from '../../platform/feature.ts';
import { route } from '../../platform/route.ts';
import { startAlerts, testAlertRoute } from './alerts.ts';
import { startHeartbeat } from './heartbeat.ts';
import { metricsRoute } from './metrics-route.ts';
import { forgetCartRoute } from './quiet-senders.ts';
import { readStatus } from './read-status.ts';

export const status: Feature = {
  routes: [
    route({
      method: 'GET',
      path: STATUS_PATH,
      access: 'superAdmin',
      documented: { summary: 'The parts, disks, queue, last backup, failed deliveries and quiet senders' },
      handle: ({ platform }) => readStatus(platform),
    }),
    forgetCartRoute,
    testAlertRoute,
    metricsRoute,
  ],
  start(platform) {
    const stops = [startHeartbeat(platform), startAlerts(platform)];
    return async () => {
      await Promise.all(stops.map(async (stop) => stop?.()));
    };
  },
};

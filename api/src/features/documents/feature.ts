import type { Feature } from '../../platform/feature.ts';
import { eraseDocument, eraseWithRecords } from './erase.ts';
import { pictureRoutes } from './picture-routes.ts';
import { printerOf } from './render.ts';
import { reportRoutes } from './report-routes.ts';
import { renderSignedReport } from './signed-documents.ts';
import { freezeStationery } from './stationery.ts';
import { templateRoutes } from './template-routes.ts';
import { keepDefaultName, oneDefaultPerType } from './template-rules.ts';
import { joiner } from './test-data/with-test-data.ts';

export const documents: Feature = {
  routes: [...reportRoutes, ...templateRoutes, ...pictureRoutes],
  jobs: [renderSignedReport, eraseDocument],
  hooks: [freezeStationery, keepDefaultName, oneDefaultPerType, ...eraseWithRecords],
  start(platform) {
    const printer = printerOf(platform);
    printer.ready().catch((error: unknown) => platform.log.error({ err: error }, 'Chromium could not start'));
    return async () => {
      await Promise.all([printer.close(), joiner.stop()]);
    };
  },
  health: { chromium: (platform) => printerOf(platform).ready() },
};

import type { Feature } from '../../platform/feature.ts';
import { clipRoutes } from './clips.ts';
import { decoder } from './decoder.ts';
import { fileRoutes } from './file-routes.ts';
import { prepareHalfSize } from './half-size-job.ts';
import { stopHalver } from './halver.ts';
import { prepareImage } from './prepare-job.ts';
import { sliceRoute } from './slice-route.ts';
import { videoEncoder, videoRoute } from './video-export.ts';

export const images: Feature = {
  routes: [...clipRoutes, ...fileRoutes, sliceRoute, videoRoute],
  jobs: [prepareImage, prepareHalfSize],
  start: () => async () => {
    stopHalver();
    await Promise.all([decoder.stop(), videoEncoder.stop()]);
  },
};

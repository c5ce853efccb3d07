import { VIEWER_BASE } from '@chordae/ui/study/viewer-frame.ts';
import { echoExtension } from '@chordae/viewer-echo/ohif/extension.ts';
import { STUDY_DATA_SOURCE } from '@chordae/viewer-echo/ohif/ids.ts';
import { reportingExtension } from '../panels.ts';
import { readingMode, type StockMode } from './mode.ts';

const CORNERSTONE_CACHE_BYTES = 384 * 1024 * 1024;
const STOCK_EXTENSIONS = [
  '@ohif/extension-default',
  '@ohif/extension-cornerstone',
  '@ohif/extension-measurement-tracking',
];

interface Tools {
  peerImport: (name: string) => Promise<unknown>;
}

export async function ohifConfig({ peerImport }: Tools): Promise<object> {
  // OHIF also loads whatever is on these two lists, which name every stock mode.
  for (const stock of ['extensions', 'modes']) (Reflect.get(window, stock) as string[]).length = 0;
  return {
    routerBasename: VIEWER_BASE,
    showStudyList: false,
    extensions: [...STOCK_EXTENSIONS, echoExtension, reportingExtension],
    modes: [readingMode((await peerImport('@ohif/mode-longitudinal')) as StockMode)],
    measurementTrackingMode: 'simplified',
    disableConfirmationPrompts: true,
    // Otherwise the first press in a plane only selects it.
    activateViewportBeforeInteraction: false,
    // One flat frame needs no WebGL, and many clinic computers have no GPU to run it.
    useCPURendering: true,
    showCPUFallbackMessage: false,
    maxCacheSize: CORNERSTONE_CACHE_BYTES,
    maxNumberOfWebWorkers: 2,
    maxNumRequests: { interaction: 4, thumbnail: 1, prefetch: 2 },
    defaultDataSourceName: 'study',
    dataSources: [{ namespace: STUDY_DATA_SOURCE, sourceName: 'study', configuration: {} }],
  };
}

import { send } from '@koa/send';
import Koa from 'koa';
import { once } from 'node:events';
import { request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { ohifRelease } from '../../../viewer-extensions/host/tooling/ohif-release.ts';
import type { Installation } from '../../support/installation.ts';

/** A hanging protocol named `1x1` or `3x3`. */
const gridOf = (side: number) => ({
  id: `${side}x${side}`,
  protocolMatchingRules: [],
  displaySetSelectors: {
    clip: { seriesMatchingRules: [{ attribute: 'numImageFrames', constraint: { greaterThan: { value: 0 } } }] },
  },
  stages: [
    {
      viewportStructure: { layoutType: 'grid', properties: { rows: side, columns: side } },
      viewports: Array.from({ length: side * side }, (_, matchedDisplaySetsIndex) => ({
        viewportOptions: { toolGroupId: 'default' },
        displaySets: [{ id: 'clip', matchedDisplaySetsIndex }],
      })),
    },
  ],
});
const protocols = [1, 3].map(gridOf).map((protocol) => ({ name: protocol.id, protocol }));

const OF_ORTHANC = '/dicom-web';
const RENDERED_THUMBNAILS = { thumbnailRendering: 'rendered', thumbnailRequestStrategy: 'fetch' };

/** The settings that make it fastest here: no WebGL, frames as they are stored, thumbnails from Orthanc and no tour. */
const configFor = (root: string, autoPlayCine: boolean) => ({
  autoPlayCine,
  extensions: [],
  modes: [],
  showStudyList: true,
  useCPURendering: true,
  showCPUFallbackMessage: false,
  investigationalUseDialog: { option: 'never' },
  maxNumberOfWebWorkers: 3,
  maxNumRequests: { interaction: 100, thumbnail: 5, prefetch: 25 },
  defaultDataSourceName: 'orthanc',
  dataSources: [
    {
      namespace: '@ohif/extension-default.dataSourcesModule.dicomweb',
      sourceName: 'orthanc',
      configuration: {
        name: 'orthanc',
        qidoRoot: root,
        wadoRoot: root,
        imageRendering: 'wadors',
        ...(root === OF_ORTHANC ? RENDERED_THUMBNAILS : { thumbnailRendering: 'wadors' }),
        enableStudyLazyLoad: true,
        omitQuotationForMultipartRequest: true,
        acceptHeader: ['multipart/related; type=application/octet-stream; transfer-syntax=*'],
      },
    },
  ],
});

const pageFor = (
  entry: string,
  settings: object,
) => `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/app.bundle.css">
<script>
  localStorage.shownTours = '["basicViewerTour"]';
  window.PUBLIC_URL = '/';
  window.browserImportFunction = (name) => import(name);
  window.config = ${JSON.stringify(settings)};
  config.extensions.push({ id: 'grid', getHangingProtocolModule: () => ${JSON.stringify(protocols)} });
</script>
<div id="react-portal"></div><div id="root"></div><script defer src="${entry}"></script>`;

/** Stock OHIF from the same minified files as ours, reading another root, or else straight from Orthanc with no access check. */
export async function serveStockOhif({ orthanc }: Installation, { playing = true, root = OF_ORTHANC } = {}) {
  const { folder, entry } = await ohifRelease();
  const app = new Koa().use(async (ctx) => {
    if (ctx.path.startsWith('/dicom-web/')) {
      ctx.respond = false;
      const options = { headers: { accept: ctx.get('accept') }, auth: `${orthanc.user}:${orthanc.password}` };
      request(orthanc.url + ctx.url, options, (answer) =>
        answer.pipe(ctx.res.writeHead(answer.statusCode!, answer.headers)),
      )
        .on('error', () => ctx.res.destroy())
        .end();
    } else if (extname(ctx.path)) await send(ctx, ctx.path, { root: folder, maxage: 3_600_000 });
    else ctx.body = pageFor(`/${entry}`, configFor(root, playing));
  });
  app.silent = true;
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Clinic } from '../clinic.ts';

export const SIGNING_KEY = 'a-test-key-of-thirty-two-letters';

export async function useMeasurementService({ admin, site }: Clinic, settings: object) {
  const own = { name: 'Test AI', aETitle: 'TEST_AI', signingKey: SIGNING_KEY };
  const service = await admin.post('/api/entity/MeasurementServiceEntity', { ...own, ...settings });
  await admin.put(`/api/entity/SiteEntity/${site.id}`, { measurementServiceId: service.id, us2ViewerEnabled: true });
  return service;
}

const PAGE = `<!doctype html><body style="background: #fff; font: 16px sans-serif"><h1>A stand-in viewer</h1><output></output>
<script>
  addEventListener('message', ({ data }) => (document.querySelector('output').textContent = data.studyInstanceUid));
  parent.postMessage({ type: 'ready' }, '*');
</script>`;

/** A page that speaks our own message format, since no vendor publishes one. It shows the study that it is handed. */
export async function startServiceViewer() {
  const server = createServer((_, answer) => answer.writeHead(200, { 'Content-Type': 'text/html' }).end(PAGE));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const frameUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/viewer`;
  return { frameUrl, [Symbol.dispose]: () => server.close().closeAllConnections() };
}

import { makeCtStudy } from '@chordae/phantom/ct/study.ts';
import { createClinic, type Clinic } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { preparedClipsOf, storescu, studyWithFiles } from '../../support/send-dicom.ts';
import { viewerOf } from '../../support/browser/viewer.ts';
import { timesBetter, under, type Row } from '../rows.ts';
import { openBrowser, type Bench } from '../viewer/browser.ts';
import { latest } from '../viewer/probe.ts';
import { signedInReader } from '../viewer/reader.ts';
import { serveStockOhif } from '../viewer/stock-server.ts';
import { navigate, pathOf, warm } from '../viewer/stock.ts';

export const title = 'CT beside stock OHIF: 500 slices of 512x512';

async function addScan({ installation, site, doctor }: Clinic, angiogram: number) {
  const { studyInstanceUid: uid, files } = makeCtStudy({ ct: { angiogram, noisy: true } });
  await storescu(installation, site.aETitle, files);
  const { id } = await studyWithFiles(doctor.api, uid, angiogram);
  await preparedClipsOf(doctor.api, id);
  return { id, uid };
}

const drawnIn = (bench: Bench, cells: number) => bench.until((log) => latest(log, cells, (drawn) => drawn[0]), 30_000);

async function coldLink(bench: Bench, url: string) {
  await bench.page.goto(url, { waitUntil: 'commit' });
  const drawn = await drawnIn(bench, 1);
  const shown = Math.min(...Object.values((await bench.log()).pictured));
  const start = await bench.page.evaluate(() => performance.timeOrigin);
  return { shown: shown - start, inViewport: drawn - start };
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const { doctor } = clinic;
  const [other, scan] = [await addScan(clinic, 2), await addScan(clinic, 500)];
  using stock = await serveStockOhif(installation);
  const times: Record<string, number> = {};
  const note = (name: string, ms: number) => (times[name] = ms);

  async function oursCold() {
    await using reader = await signedInReader(doctor, '1x1');
    const { shown, inViewport } = await coldLink(reader, `${doctor.api.url}/studypage/${scan.id}`);
    note('cold', shown);
    note('coldTools', inViewport);
  }
  async function stockCold() {
    await using bench = await openBrowser();
    note('stockCold', (await coldLink(bench, stock.url + pathOf(scan.uid))).inViewport);
  }
  async function oursWarm() {
    await using reader = await signedInReader(doctor, '1x1');
    await reader.showWorklist();
    const start = await reader.view(scan.id);
    note('warm', (await drawnIn(reader, 1)) - start);
    const viewer = viewerOf(reader.page);
    await viewer.getByRole('progressbar', { name: 'Loading' }).waitFor({ state: 'detached', timeout: 120_000 });
    note('whole', (await reader.now()) - start);
    await viewer.getByRole('button', { name: '3 planes' }).click();
    note('planes', (await drawnIn(reader, 3)) - (await reader.log()).lastInput);
  }
  async function stockWarm() {
    await using bench = await openBrowser();
    await warm(bench, stock.url, other.uid);
    const start = await navigate(bench, pathOf(scan.uid));
    note('stockWarm', (await drawnIn(bench, 1)) - start);
  }
  for (const timed of [oursCold, stockCold, oursWarm, stockWarm]) await timed();

  return [
    timesBetter('Click to the first slice', times.warm!, times.stockWarm!, 1),
    timesBetter('Cold link to the first slice', times.cold!, times.stockCold!, 1),
    under('The same, until it can be measured', times.coldTools!, 3000),
    under('Click to all 500 slices in the browser', times.whole!, 10_000),
    under('From then, three planes', times.planes!, 500),
  ];
}

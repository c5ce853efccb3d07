import { edfPieces } from '@chordae/phantom/ecg/edf.ts';
import { chromium, type Locator } from '@playwright/test';
import { createReadStream, readFileSync } from 'node:fs';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import type { ApiClient } from '../../support/api-client.ts';
import { chromiumLaunchOptions } from '../../support/browser/chromium.ts';
import { createClinic, signInPage } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { childrenOf, commandOf } from '../../support/launcher.ts';
import { hoursAgo, reachesStatus, wornRecorder } from '../../support/recorders.ts';
import { median, under, type Row } from '../rows.ts';

export const title = 'A 7-day, 3-channel EDF (250 samples a second, 946 MB)';

const [DAYS, JUMPS, TARGET_MS] = [7, 140, 200];

function serverMegabytes() {
  const pid = childrenOf(process.pid).find((child) => commandOf(child).includes('api/src/main.ts'));
  return Number(/VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1000;
}

function send(api: ApiClient, path: string, file: string) {
  return new Promise((resolve, reject) => {
    const sending = request(api.url + path, { method: 'POST', headers: api.headers }, (answer) =>
      resolve(json(answer)),
    );
    createReadStream(file).pipe(sending.on('error', reject));
  });
}

/** From a press on the day's trend until the strip and its five minutes have been painted. */
async function timeJump(view: Locator, share: number) {
  const trend = view.getByRole('img', { name: 'Heart rate through the day' });
  await view.evaluate((root: HTMLElement & { took?: Promise<number> }) => {
    const shown = () => root.querySelector('[role=application]')?.ariaLabel;
    const before = shown();
    root.took = new Promise<Event>((resolve) => root.addEventListener('pointerdown', resolve, { once: true })).then(
      async ({ timeStamp }) => {
        while (shown() === before || root.querySelector('[aria-busy=true]')) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
        return performance.now() - timeStamp;
      },
    );
  });
  const { x, y, width } = (await trend.boundingBox())!;
  await view.page().mouse.click(x + share * width, y + 30);
  return view.evaluate((root: HTMLElement & { took?: Promise<number> }) => root.took!);
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const { api } = clinic.doctor;
  const { study, edf } = await wornRecorder(clinic, hoursAgo(DAYS * 24));
  await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-bench-'));
  const file = join(folder.path, 'week.edf');
  await writeFile(
    file,
    edfPieces({ ...edf, seconds: DAYS * 86_400, samplesPerSecond: 250, rate: 70, lifelike: true }),
    { flush: true },
  );

  const [idle, started] = [serverMegabytes(), performance.now()];
  let most = idle;
  const watch = setInterval(() => (most = Math.max(most, serverMegabytes())), 50);
  await send(api, `/api/entity/SiteEntity/${clinic.site.id}/recordings`, file);
  const uploaded = performance.now();
  await reachesStatus(api, study.id, 'DATA_PROCESSED');
  const processed = performance.now();
  clearInterval(watch);

  await using browser = await chromium.launch(chromiumLaunchOptions());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  const devtools = await page.context().newCDPSession(page);
  async function heapMegabytes() {
    await devtools.send('HeapProfiler.collectGarbage');
    return (await devtools.send('Runtime.getHeapUsage')).usedSize / 1e6;
  }
  await signInPage(page, clinic.doctor);
  await page.goto(`${installation.url}/studypage/${study.id}`);
  const viewer = page.frameLocator('iframe');
  await viewer.getByRole('tab', { name: 'Raw ECG' }).click();
  const view = viewer.getByRole('group', { name: 'Recording', exact: true });
  await view.getByRole('application').waitFor();
  await page.waitForLoadState('networkidle');

  const shown: number[] = [];
  let early = { heap: 0, server: 0 };
  for (let jump = 0; jump < JUMPS; jump++) {
    if (jump === JUMPS / DAYS) early = { heap: await heapMegabytes(), server: serverMegabytes() };
    if (jump % (JUMPS / DAYS) === 0) {
      await view.getByLabel('Day', { exact: true }).selectOption(`${jump / (JUMPS / DAYS)}`);
      await view.locator('[aria-busy=true]').waitFor({ state: 'detached' });
    }
    shown.push(await timeJump(view, 0.01 + ((jump * 0.618 + 0.3) % 0.98)));
  }
  return [
    under(`Any moment shows: the median of ${JUMPS} jumps`, median(shown), TARGET_MS),
    under('The slowest of them', Math.max(...shown), TARGET_MS),
    under('Growth of the page’s heap from the first day to the last', (await heapMegabytes()) - early.heap, 10, 'MB'),
    under('Growth of the server’s memory meanwhile', serverMegabytes() - early.server, 100, 'MB'),
    under('Uploaded, checked and matched', uploaded - started, 15_000),
    under('Then read through and placed for analysis', processed - uploaded, 15_000),
    under('Most growth of the server’s memory during both', most - idle, 150, 'MB'),
  ];
}

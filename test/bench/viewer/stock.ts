import { setTimeout as pause } from 'node:timers/promises';
import type { Installation } from '../../support/installation.ts';
import { openBrowser, type Bench } from './browser.ts';
import { FRAMES, fullRateAt, latest, shareDrawn } from './probe.ts';
import { serveStockOhif } from './stock-server.ts';

export const pathOf = (uid: string, protocol = '1x1') =>
  `/viewer?StudyInstanceUIDs=${uid}&hangingProtocolId=${protocol}`;

/** What its study list does on a click. Answers when. */
export function navigate({ page }: Bench, path: string) {
  return page.evaluate((to) => {
    const start = performance.timeOrigin + performance.now();
    history.pushState(null, '', to);
    dispatchEvent(new PopStateEvent('popstate'));
    return start;
  }, path);
}

/** Leaves it on its study list with the viewer's code loaded and run once. */
export async function warm(bench: Bench, url: string, otherUid: string) {
  await bench.page.goto(url + pathOf(otherUid));
  await bench.until((log) => latest(log, 1, (drawn) => drawn[0]));
  await navigate(bench, '/');
  await bench.idle();
  await bench.clearLog();
}

const loadedClips = (frames: number) => {
  const { cornerstone } = window as any;
  const viewports = cornerstone.getEnabledElements().map((enabled: any) => enabled.viewport);
  const isLoaded = (ids: string[]) => ids.length === frames && ids.every((id) => cornerstone.cache.isLoaded(id));
  return viewports.filter((viewport: any) => isLoaded(viewport.getImageIds())).length;
};

/** When it had every frame of that many clips, or Infinity if it has not by the limit. */
async function loadedAt(bench: Bench, cells: number, limitMs: number) {
  const end = Date.now() + limitMs;
  await bench.until((log) => latest(log, 1, (drawn) => drawn[0]), limitMs);
  while ((await bench.page.evaluate(loadedClips, FRAMES)) < cells) {
    if (Date.now() > end) return Infinity;
    await pause(250);
  }
  return bench.now();
}

/** When one loop reached its full rate, or if it never does, the earlier moment at which it was loaded. */
async function oneLoop(bench: Bench, start: number) {
  const loaded = await loadedAt(bench, 1, 20_000);
  const fullRate = await bench.until((log) => latest(log, 1, fullRateAt), 6000);
  return { ms: (fullRate < Infinity ? fullRate : loaded) - start, onlyLoaded: fullRate === Infinity };
}

export async function measureStock(installation: Installation, uid: string, otherUid: string) {
  using stock = await serveStockOhif(installation);
  // So that Orthanc has the files in memory, as our server has had its own.
  await (await fetch(`${stock.url}/dicom-web/studies/${uid}/metadata`)).text();

  async function cold() {
    await using bench = await openBrowser();
    await bench.page.goto(stock.url + pathOf(uid), { waitUntil: 'commit' });
    const start = await bench.page.evaluate(() => performance.timeOrigin);
    const coldLoop = await oneLoop(bench, start);
    return { coldFirstFrame: latest(await bench.log(), 1, (drawn) => drawn[0]) - start, coldLoop };
  }

  async function one() {
    await using bench = await openBrowser();
    await warm(bench, stock.url, otherUid);
    return { warmLoop: await oneLoop(bench, await navigate(bench, pathOf(uid))) };
  }

  async function nine(url: string, limitMs: number) {
    await using bench = await openBrowser();
    await warm(bench, url, otherUid);
    const start = await navigate(bench, pathOf(uid, '3x3'));
    const loaded = await loadedAt(bench, 9, limitMs);
    const from = await bench.now();
    await pause(4000);
    const share = shareDrawn(await bench.log(), from + 1000, from + 4000);
    return { nineLoaded: loaded - start, share, memoryMb: await bench.memoryMb() };
  }

  // Playing can starve the loading of one of its clips, so it is also timed paused, and given the better time.
  using pausedStock = await serveStockOhif(installation, { playing: false });
  const [playing, paused] = [await nine(stock.url, 40_000), await nine(pausedStock.url, 70_000)];
  const nineLoaded = Math.min(playing.nineLoaded, paused.nineLoaded);
  return { ...(await cold()), ...(await one()), ...playing, nineLoaded };
}

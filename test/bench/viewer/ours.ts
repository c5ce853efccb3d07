import { setTimeout as pause } from 'node:timers/promises';
import { PLAIN_HOST } from '../../support/browser/chromium.ts';
import type { TestUser } from '../../support/clinic.ts';
import { viewerOf } from '../../support/browser/viewer.ts';
import { median } from '../rows.ts';
import { fullRateAt, latest, shareDrawn } from './probe.ts';
import { signedInReader, type Reader } from './reader.ts';
import { slowLine } from './slow-line.ts';

const RUNS = 3;
const TYPED = 'Repeat the echocardiogram in twelve months, or sooner with new symptoms.';

async function medianOfRuns(run: () => Promise<number>, runs = RUNS) {
  const results = [];
  while (results.length < runs) results.push(await run());
  return median(results);
}

async function clickToFullRate(reader: Reader, studyId: string, cells: number) {
  const start = await reader.view(studyId);
  const fullRate = await reader.until((log) => latest(log, cells, fullRateAt));
  await reader.closeStudy();
  return fullRate - start;
}

/** After two seconds on a page, from the key to the second frame of every new cell. */
async function turnPage(reader: Reader, cells: number) {
  await pause(1700);
  const before = Object.keys((await reader.log()).drawn);
  await reader.page.keyboard.press('PageDown');
  await pause(300);
  return reader.until((log) => {
    const drawn = Object.fromEntries(Object.entries(log.drawn).filter(([cell]) => !before.includes(cell)));
    return latest({ ...log, drawn }, cells, (times) => times[1]) - log.lastInput;
  });
}

export async function coldLink(doctor: TestUser, studyId: string) {
  const firstFrames: number[] = [];
  const fullRate = await medianOfRuns(async () => {
    await using reader = await signedInReader(doctor, '1x1');
    await reader.page.goto(`${doctor.api.url}/studypage/${studyId}`, { waitUntil: 'commit' });
    const start = await reader.page.evaluate(() => performance.timeOrigin);
    const moment = await reader.until((log) => latest(log, 1, fullRateAt));
    firstFrames.push(latest(await reader.log(), 1, (drawn) => drawn[0]) - start);
    return moment - start;
  });
  return { firstFrame: median(firstFrames), fullRate };
}

export async function oneCell(doctor: TestUser, studyId: string) {
  await using reader = await signedInReader(doctor, '1x1');
  await reader.showWorklist();
  const fullRate = await medianOfRuns(() => clickToFullRate(reader, studyId, 1));
  await reader.view(studyId);
  await reader.until((log) => latest(log, 1, fullRateAt));
  return { fullRate, next: await medianOfRuns(() => turnPage(reader, 1), 5) };
}

export async function nineCells(doctor: TestUser, studyId: string) {
  await using reader = await signedInReader(doctor, '3x3');
  await reader.showWorklist();
  const fullRate = await medianOfRuns(() => clickToFullRate(reader, studyId, 9));

  await reader.view(studyId);
  await viewerOf(reader.page).getByRole('textbox', { name: 'Recommendations' }).fill('');
  await pause(3000);
  await reader.clearLog();
  const from = await reader.now();
  await reader.page.keyboard.type(TYPED, { delay: 100 });
  const to = await reader.now();
  const log = await reader.log();
  const typing = { share: shareDrawn(log, from, to), keyLag: Math.max(16, ...log.keyLags) };
  const memoryMb = await reader.memoryMb();

  await viewerOf(reader.page).getByLabel('Page').click();
  return { fullRate, ...typing, memoryMb, next: await medianOfRuns(() => turnPage(reader, 9), 5) };
}

export async function overPlainHttp(doctor: TestUser, studyId: string) {
  await using reader = await signedInReader(doctor, '3x3', doctor.api.url.replace('127.0.0.1', PLAIN_HOST));
  await reader.showWorklist();
  return await medianOfRuns(() => clickToFullRate(reader, studyId, 9));
}

export async function overSlowLine(doctor: TestUser, studyId: string, focusedClip: string) {
  using line = await slowLine(doctor.api.url, 50, 30);
  await using reader = await signedInReader(doctor, '3x3', line.url);
  await reader.showWorklist();
  const start = await reader.view(studyId);
  await reader.until((log) => latest(log, 9, (drawn) => drawn[1]), 30_000);
  const { pictured, drawn } = await reader.log();
  const { [focusedClip]: focused = [], ...others } = drawn;
  return {
    pictured: Math.max(...Object.values(pictured)) - start,
    focusedPlays: fullRateAt(focused) - start,
    othersPlay: Math.min(...Object.values(others).map(fullRateAt)) - start,
  };
}

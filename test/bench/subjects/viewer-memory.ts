import { createClinic } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { median, type Row } from '../rows.ts';
import { FRAMES } from '../viewer/probe.ts';
import { signedInReader, type Reader } from '../viewer/reader.ts';
import { addBenchStudy } from '../viewer/study.ts';

export const title = 'The viewer’s memory over a long sitting, 3x3 at 800x600';

const PAGES = 12;
const STUDIES = 20;

/** Once each of nine new cells has been round its loop, and so has decoded all that it will. */
async function memoryOncePlayed(reader: Reader) {
  await reader.until(({ drawn }) => Object.values(drawn).flatMap((times) => times[FRAMES] ?? [])[8] ?? Infinity);
  return reader.memoryMb();
}

function level(measure: string, early: number[], late: number[]): Row {
  const limit = Math.round(median(early) * 1.1);
  return {
    measure,
    unit: 'MB',
    ours: median(late),
    target: `within 10% of ${Math.round(median(early))} MB`,
    met: median(late) <= limit,
  };
}

export async function measure(installation: Installation): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const add = (benchClips: number) => addBenchStudy(clinic, 'standard', benchClips);
  const studies = [await add(PAGES * 9)];
  while (studies.length < STUDIES) studies.push(await add(9));
  await using reader = await signedInReader(clinic.doctor, '3x3');
  await reader.showWorklist();

  const byPage = [];
  await reader.view(studies[0]!.id);
  while (byPage.push(await memoryOncePlayed(reader)) < PAGES) {
    await reader.page.keyboard.press('PageDown');
    await reader.clearLog();
  }
  const byStudy = byPage.slice(-1);
  while (byStudy.length < STUDIES) {
    await reader.closeStudy();
    await reader.view(studies[byStudy.length]!.id);
    byStudy.push(await memoryOncePlayed(reader));
  }
  return [
    level('After 108 clips, against after 45', byPage.slice(3, 6), byPage.slice(-3)),
    level('After 20 different studies, against after 5', byStudy.slice(3, 6), byStudy.slice(-3)),
  ];
}

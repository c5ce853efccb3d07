import { createClinic, type TestUser } from '../../support/clinic.ts';
import type { Installation } from '../../support/installation.ts';
import { addPhantom } from '../../support/browser/viewer.ts';
import { timesBetter, under, type Row } from '../rows.ts';
import { coldLink, nineCells, oneCell, overPlainHttp, overSlowLine } from './ours.ts';
import { measureStock } from './stock.ts';
import { addBenchStudy } from './study.ts';

const caveat = ({ onlyLoaded }: { onlyLoaded: boolean }) => (onlyLoaded ? ' (stock: only loaded)' : '');

/** Stock OHIF and our viewer on one study of 60 clips, each of 60 frames at 50 a second. */
export async function sideBySide(installation: Installation, size: 'standard' | 'large'): Promise<Row[]> {
  const clinic = await createClinic({}, installation);
  const other = await addPhantom(clinic, { protocol: 'brief' });
  return compare(installation, clinic.doctor, await addBenchStudy(clinic, size, 60), other.studyInstanceUid);
}

/** The table takes minutes, so each part says when it is done. */
async function step<Result>(name: string, work: Promise<Result>) {
  const result = await work;
  console.error(`${Math.round(process.uptime())} s: ${name} ${JSON.stringify(result)}`);
  return result;
}

async function compare(
  installation: Installation,
  doctor: TestUser,
  study: Awaited<ReturnType<typeof addPhantom>>,
  otherUid: string,
): Promise<Row[]> {
  const cold = await step('cold link', coldLink(doctor, study.id));
  const one = await step('one cell', oneCell(doctor, study.id));
  const nine = await step('nine cells', nineCells(doctor, study.id));
  const plain = await step('plain HTTP', overPlainHttp(doctor, study.id));
  const slow = await step('slow line', overSlowLine(doctor, study.id, study.clips[0]!.studyFileId));
  const stock = await step('stock OHIF', measureStock(installation, study.studyInstanceUid, otherUid));

  return [
    timesBetter(`Click to one loop at full rate${caveat(stock.warmLoop)}`, one.fullRate, stock.warmLoop.ms, 10),
    timesBetter('Click to 3x3 at full rate (stock: only loaded)', nine.fullRate, stock.nineLoaded, 20),
    timesBetter('The same over plain HTTP', plain, stock.nineLoaded, 20),
    timesBetter('Cold link to first frame', cold.firstFrame, stock.coldFirstFrame, 2),
    timesBetter(`Cold link to full rate${caveat(stock.coldLoop)}`, cold.fullRate, stock.coldLoop.ms, 5),
    {
      measure: 'Frames drawn at 3x3 (ours: while typing)',
      unit: '%',
      ours: nine.share,
      stock: stock.share,
      target: '98 %',
      met: nine.share >= 98,
    },
    under('Slowest key in the report at 3x3', nine.keyLag, 50),
    under('Next clip, moving', one.next, 100),
    under('Next page of nine, moving', nine.next, 100),
    timesBetter('Browser memory at 3x3', nine.memoryMb, stock.memoryMb, 4, 'MB'),
    under('50 Mbit/s, 30 ms: a picture in all nine cells', slow.pictured, 1000),
    {
      measure: '50 Mbit/s, 30 ms: the cell in focus at full rate',
      unit: 'ms',
      ours: slow.focusedPlays,
      target: `first (next: ${Math.round(slow.othersPlay)} ms)`,
      met: slow.focusedPlays < slow.othersPlay,
    },
  ];
}

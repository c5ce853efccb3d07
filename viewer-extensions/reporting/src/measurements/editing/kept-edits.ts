import { slotOf } from '@chordae/domain/measurements/readings.ts';
import { applyEdit, readingsIn, type Edit, type Readings, type Slot } from './edit.ts';

/** Edits that the server had not taken when their page closed, with the readings that they were made on. */
export interface KeptEdits {
  edits: Edit[];
  before: Readings;
}

export function keptEdits(edits: Edit[], sheet: Readings): KeptEdits {
  const readings = [...new Set(edits.flatMap((edit) => readingsIn(sheet, edit)))];
  return { edits, before: { readings, measurementStructure: sheet.measurementStructure } };
}

function summaryOf(state: Readings, slot: Slot): string {
  const readings = readingsIn(state, slot).map(({ value, isPrimary }) => `${value} ${isPrimary}`);
  return [...readings.toSorted(), state.measurementStructure[slotOf(slot.name, slot.stage)]].join();
}

/** An edit that did arrive is not made twice, and none replaces what was measured since. */
export function sortKept({ edits, before }: KeptEdits, now: Readings): { resumed?: Edit[]; overtaken?: Edit[] } {
  const after = edits.reduce(applyEdit, before);
  return Object.groupBy(edits, (edit) => {
    if (summaryOf(now, edit) === summaryOf(after, edit)) return 'arrived';
    return summaryOf(now, edit) === summaryOf(before, edit) ? 'resumed' : 'overtaken';
  });
}

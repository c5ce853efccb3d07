import RULES from '@chordae/templates/reports/rules.json' with { type: 'json' };
import { keysOf } from '../entities/choices.ts';
import { roundTo } from '../measurements/rounding.ts';
import type { DocumentTable } from '../reports/document.ts';
import { meansOf, PERIODS, printedPressure, readingsIn, type Ambulatory } from './ambulatory.ts';

const rangeOf = (values: number[]): string => `${roundTo(Math.min(...values), 0)}–${roundTo(Math.max(...values), 0)}`;

export function ambulatoryTable(record: Ambulatory, adult: boolean): DocumentTable {
  return {
    heading: 'Readings by period (mmHg)',
    columns: ['Period', 'Readings', 'Mean', ...(adult ? ['Raised from'] : []), 'Systolic', 'Diastolic', 'Rate (bpm)'],
    rows: keysOf(PERIODS).flatMap((period) => {
      const readings = readingsIn(record, period);
      const means = meansOf(readings);
      if (!means) return [];
      return [
        [
          PERIODS[period],
          `${readings.length}`,
          printedPressure(means),
          ...(adult ? [printedPressure(RULES.ambulatory.raisedFrom[period])] : []),
          rangeOf(readings.map(({ systolic }) => systolic)),
          rangeOf(readings.map(({ diastolic }) => diastolic)),
          means.heartRate === undefined ? '' : `${roundTo(means.heartRate, 0)}`,
        ],
      ];
    }),
  };
}

import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import { findValue } from '@chordae/domain/measurements/derive.ts';
import { formatWithUnit, withUnit } from '@chordae/domain/measurements/format.ts';
import type { TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { TrendChart } from '@chordae/ui/charts/TrendChart.tsx';
import type { ReactElement } from 'react';
import { History } from './History.tsx';
import classes from './Measurements.module.css';
import { ReadingLine } from './ReadingLine.tsx';
import type { TableRow } from './rows.ts';
import type { Measurements } from './editing/use-measurements.ts';
import { isImported } from '@chordae/domain/measurements/readings.ts';

interface Props {
  measurements: Measurements;
  row: TableRow;
  trend: TrendPoint[];
}

/** Where a value came from, what it is judged by and how it has moved. */
export function RowDetails({ measurements, row, trend }: Props): ReactElement {
  const { studyId, subject, values } = measurements;
  const { entry, stage, value, readings } = row;
  const { guideline, range, reason } = value?.assessment ?? {};
  const inputs = value?.inputs?.flatMap((key) => findValue(values, key, CATALOGUE[key].bodySize ? null : stage) ?? []);
  const hasTrend = trend.filter((study) => findValue(study.values, entry.key, stage)).length > 1;

  return (
    <dl className={classes.facts}>
      {!entry.computed && (
        <>
          <dt>Readings</dt>
          <dd>
            {readings.length === 0 && 'None'}
            {readings.map((reading, index) => (
              <ReadingLine key={reading.id} {...{ measurements, row, reading }} number={index + 1} />
            ))}
          </dd>
        </>
      )}
      {inputs && (
        <>
          <dt>Formula</dt>
          <dd>{value?.formula}</dd>
          <dt>From</dt>
          <dd>
            {inputs
              .map(({ key, value: input }) => `${CATALOGUE[key].label} ${formatWithUnit(key, input, subject)}`)
              .join(', ')}
          </dd>
        </>
      )}
      {entry.computed && value && isImported(value.source) && (
        <>
          <dt>From</dt>
          <dd>
            {value.source === 'CART' ? 'The cart' : 'The measurement service'}, which did not send all that it is
            computed from.
          </dd>
        </>
      )}
      {value?.cartValue !== undefined && (
        <>
          <dt>Cart</dt>
          <dd>{formatWithUnit(entry.key, value.cartValue, subject)}</dd>
        </>
      )}
      {(guideline ?? reason) && (
        <>
          <dt>Reference</dt>
          <dd>{reason ?? [range && withUnit(range, entry.unit), guideline].filter(Boolean).join(', ')}</dd>
        </>
      )}
      {hasTrend && (
        <>
          <dt>Trend</dt>
          <dd>
            <TrendChart name={entry.key} {...{ stage, trend, studyId }} />
          </dd>
        </>
      )}
      <History {...{ studyId, stage, subject }} name={entry.key} />
    </dl>
  );
}

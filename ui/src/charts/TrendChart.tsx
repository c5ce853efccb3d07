import { formatDate } from '@chordae/domain/dates.ts';
import { CATALOGUE, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { findValue } from '@chordae/domain/measurements/derive.ts';
import { formatValue, formatWithUnit } from '@chordae/domain/measurements/format.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import type { TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { useElementSize } from '@mantine/hooks';
import type { ReactElement } from 'react';
import classes from './TrendChart.module.css';

interface Props {
  name: MeasurementKey;
  stage?: Stage;
  /** Oldest first. */
  trend: TrendPoint[];
  /** The study to mark as the one in hand. */
  studyId?: string;
}

const HEIGHT = 124;
const [SIDE, TOP, BOTTOM] = [40, 20, 26];
const [VALUE_WIDTH, DATE_WIDTH] = [32, 70];
/** Kept above and below each value, so that a slight change does not fill the chart. */
const ROOM = 0.15;

function scale(values: number[], from: number, to: number): (value: number) => number {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return (value) => from + (to - from) * (high === low ? 0.5 : (value - low) / (high - low));
}

/** From the latest backwards, the positions that leave room for a label. */
function spacedOut(points: { x: number }[], labelWidth: number): Set<number> {
  const kept = new Set<number>();
  let edge = Infinity;
  for (const [index, { x }] of [...points.entries()].toReversed()) {
    if (x > edge - labelWidth) continue;
    kept.add(index);
    edge = x;
  }
  return kept;
}

/** One measurement across a patient's studies, on a true time axis, over the normal range of each study's day. */
export function TrendChart({ name, stage = null, trend, studyId }: Props): ReactElement {
  const { ref, width } = useElementSize();
  const points = trend.flatMap(({ values, ...study }) => {
    const found = findValue(values, name, stage);
    return found ? [{ ...study, value: found.value, normal: found.assessment.normal }] : [];
  });
  const limits = points.flatMap(({ value, normal }) => [
    value * (1 - ROOM),
    value * (1 + ROOM),
    normal?.low ?? value,
    normal?.high ?? value,
  ]);
  const y = scale(limits, HEIGHT - BOTTOM - 6, TOP);
  const timeScale = scale(
    points.map(({ studyDate }) => Date.parse(studyDate)),
    SIDE,
    width - SIDE,
  );
  const placed = points.map((point) => ({
    ...point,
    x: timeScale(Date.parse(point.studyDate)),
    words: `${formatDate(point.day)}: ${formatWithUnit(name, point.value, point.subject)}`,
  }));
  const [withValue, withDate] = [spacedOut(placed, VALUE_WIDTH), spacedOut(placed, DATE_WIDTH)];
  const ranged = placed.flatMap(({ x, normal }) => (normal ? [{ x, ...normal }] : []));
  const band = [
    ...ranged.map(({ x, high }) => `${x},${high === undefined ? 0 : y(high)}`),
    ...ranged.toReversed().map(({ x, low }) => `${x},${low === undefined ? HEIGHT - BOTTOM : y(low)}`),
  ];
  const label = `${CATALOGUE[name].label} over time. ${placed.map(({ words }) => words).join('; ')}`;

  return (
    <div ref={ref}>
      <svg className={classes.chart} height={HEIGHT} role="img" aria-label={label}>
        <polygon className={classes.normal} points={band.join(' ')} />
        <line className={classes.axis} x2="100%" y1={HEIGHT - BOTTOM} y2={HEIGHT - BOTTOM} />
        <polyline className={classes.line} points={placed.map(({ x, value }) => `${x},${y(value)}`).join(' ')} />
        {placed.map((point, index) => (
          <g key={point.studyId} data-current={point.studyId === studyId || undefined}>
            <title>{point.words}</title>
            <circle cx={point.x} cy={y(point.value)} r={3.5} />
            {withValue.has(index) && (
              <text x={point.x} y={y(point.value) - 8}>
                {formatValue(name, point.value, point.subject)}
              </text>
            )}
            {withDate.has(index) && (
              <text className={classes.date} x={point.x} y={HEIGHT - 9}>
                {formatDate(point.day)}
              </text>
            )}
          </g>
        ))}
      </svg>
    </div>
  );
}

import { formatCount } from '@chordae/domain/counts.ts';
import { useElementSize } from '@mantine/hooks';
import type { ReactElement } from 'react';
import classes from './BarChart.module.css';

export interface Category {
  /** Under the axis, where there is room. */
  label: string;
  title: string;
}

interface Series {
  label: string;
  /** Beside the label, in the legend. */
  note?: string;
  colour: string;
  values: (number | null)[];
}

interface Props {
  label: string;
  categories: Category[];
  series: Series[];
  /** Otherwise the series stand side by side. */
  stacked?: boolean;
  limit?: { value: number; label: string };
  whenEmpty?: string;
}

const [LEFT, TOP, BOTTOM] = [42, 16, 20];
const [LABEL_WIDTH, DIGIT_WIDTH, WIDEST_BAR] = [52, 7, 56];

/** Zero and up to four whole, round steps that reach the highest value. */
function ticksTo(highest: number): number[] {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(highest / 4)));
  const step = [1, 2, 5].map((times) => times * power).find((size) => size * 4 >= highest) ?? 10 * power;
  return Array.from({ length: Math.ceil(highest / step) + 1 }, (_, index) => index * step);
}

/** It fills the height that it is given. Each category says its values in words, to the pointer and to a screen reader. */
export function BarChart({ label, categories, series, stacked, limit, whenEmpty }: Props): ReactElement {
  const { ref, width, height } = useElementSize();
  const columns = categories.map((category, index) => {
    let base = 0;
    const bars = series.flatMap(({ values, ...one }, place) => {
      const value = values[index] ?? null;
      const from = base;
      if (stacked) base += value ?? 0;
      return value === null ? [] : { ...one, value, from, place: stacked ? 0 : place };
    });
    const words = bars
      .filter(({ value }) => value > 0 || !stacked)
      .map((bar) => `${bar.label}: ${formatCount(bar.value)}`);
    return {
      ...category,
      bars,
      words: [category.title, ...words].join('\n'),
      tops: stacked ? [{ value: base, place: 0 }] : bars,
    };
  });
  const tops = columns.flatMap((column) => column.tops.map(({ value }) => value));
  const ticks = ticksTo(Math.max(1, limit?.value ?? 0, ...tops));
  const y = (value: number): number => height - BOTTOM - (value / (ticks.at(-1) ?? 1)) * (height - TOP - BOTTOM);
  const band = (width - LEFT) / categories.length;
  const abreast = stacked ? 1 : series.length;
  const barWidth = Math.min(WIDEST_BAR, (band * 0.72) / abreast);
  const x = (place: number): number => (band - barWidth * abreast) / 2 + place * barWidth;
  const hasRoom = tops.every((value) => formatCount(value).length * DIGIT_WIDTH <= (stacked ? band : barWidth + 4));
  const isEmpty = columns.every(({ bars }) => bars.length === 0);

  return (
    <div className={classes.chart}>
      <div ref={ref} className={classes.plot}>
        {isEmpty && <p>{whenEmpty}</p>}
        {width > LEFT && !isEmpty && (
          <svg width={width} height={height} role="group" aria-label={label}>
            {ticks.map((tick) => (
              <g key={tick} className={classes.tick} aria-hidden>
                <line x1={LEFT} x2={width} y1={y(tick)} y2={y(tick)} />
                <text x={LEFT - 6} y={y(tick) + 4}>
                  {formatCount(tick)}
                </text>
              </g>
            ))}
            {columns.map((column, index) => (
              <g
                key={column.title}
                className={classes.column}
                role="img"
                transform={`translate(${LEFT + index * band})`}
              >
                <title>{column.words}</title>
                <rect width={band} height={height - BOTTOM} />
                {column.bars.map(({ label: name, colour, from, value, place }) => (
                  <rect
                    key={name}
                    x={x(place)}
                    y={y(from + value)}
                    width={barWidth}
                    height={y(0) - y(value)}
                    style={{ fill: colour }}
                  />
                ))}
                {hasRoom &&
                  column.tops.map(({ value, place }) => (
                    <text key={place} className={classes.value} x={x(place) + barWidth / 2} y={y(value) - 4}>
                      {formatCount(value)}
                    </text>
                  ))}
                {index % Math.ceil(LABEL_WIDTH / band) === 0 && (
                  <text x={band / 2} y={height - 4}>
                    {column.label}
                  </text>
                )}
              </g>
            ))}
            {limit && <line className={classes.limit} x1={LEFT} x2={width} y1={y(limit.value)} y2={y(limit.value)} />}
          </svg>
        )}
      </div>
      <ul className={classes.legend}>
        {series.map(({ label: name, colour, note }) => (
          <li key={name}>
            <i style={{ background: colour }} />
            {name} <b>{note}</b>
          </li>
        ))}
        {limit && (
          <li>
            <i data-limit />
            {limit.label}
          </li>
        )}
      </ul>
    </div>
  );
}

import { formatCount } from '@chordae/domain/counts.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { type SiteInsight } from '@chordae/domain/insight/figures.ts';
import type { Grain, Span } from '@chordae/domain/insight/periods.ts';
import { BarChart, type Category } from '@chordae/ui/charts/BarChart.tsx';
import { Card } from '@chordae/ui/Card.tsx';
import { CsvButton } from '@chordae/ui/tables/CsvButton.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { sum } from 'es-toolkit/math';
import type { ReactElement } from 'react';
import classes from './Insight.module.css';
import { Tiles } from './Tiles.tsx';

/** In the order of the study types, so that each keeps its colour on every site. */
const TYPE_COLOURS = [
  'brand-5',
  'orange-5',
  'pink-4',
  'violet-4',
  'lime-5',
  'indigo-6',
  'yellow-3',
  'teal-7',
  'grape-7',
  'gray-5',
  'red-7',
  'blue-2',
  'green-3',
];

const hours = (value: number | null): string => (value === null ? '–' : `${formatCount(value)} h`);

function categoryOf({ from, to }: Span, grain: Grain): Category {
  const parts =
    grain === 'month' ? ({ month: 'short', year: '2-digit' } as const) : ({ day: 'numeric', month: 'short' } as const);
  const label = new Date(from).toLocaleDateString('en-GB', { ...parts, timeZone: 'UTC' });
  return { label, title: from === to ? formatDate(from) : `${formatDate(from)} – ${formatDate(to)}` };
}

export function SiteCharts({
  insight,
  csvOf,
}: {
  insight: SiteInsight;
  csvOf: (name: string) => string;
}): ReactElement {
  const { periods, grain, turnaround, waiting, targetHours } = insight;
  const categories = periods.map((period) => categoryOf(period, grain));
  const volumes = keysOf(STUDY_TYPES).flatMap((type, index) => {
    const values = periods.map(({ volume }) => volume[type] ?? 0);
    const colour = `var(--mantine-color-${TYPE_COLOURS[index]})`;
    return sum(values) > 0 ? { label: STUDY_TYPES[type], note: formatCount(sum(values)), colour, values } : [];
  });
  const waits = waiting.map(({ count }) => count);
  const overdue = sum(waits.slice(1));
  const bands = waiting.map(({ overHours, upToHours }) =>
    upToHours ? `${overHours}–${upToHours} h` : `Over ${overHours} h`,
  );
  const csv = (name: string): ReactElement => <CsvButton what={name} href={csvOf(name)} />;
  const { signed, withinTarget } = turnaround;
  return (
    <>
      <Tiles
        tiles={[
          {
            label: 'Studies',
            value: formatCount(sum(volumes.flatMap(({ values }) => values))),
            note: 'in this period',
          },
          {
            label: 'Median turnaround',
            value: hours(turnaround.medianHours),
            note: signed > 0 && `9 in 10 within ${hours(turnaround.p90Hours)}`,
          },
          {
            label: `Signed within the ${targetHours} h target`,
            // Rounded down, so that 100% means every one.
            value: signed > 0 ? `${Math.floor((withinTarget * 100) / signed)}%` : '–',
            note: `${formatCount(withinTarget)} of ${formatCount(signed)}`,
          },
          {
            label: 'Unsigned now',
            value: formatCount(sum(waits)),
            note: overdue > 0 ? <StatusBadge tone="bad">{formatCount(overdue)} overdue</StatusBadge> : 'none overdue',
          },
        ]}
      />
      <div className={classes.charts}>
        <Card title="Volume by type" hint={`Studies a ${grain}, by study date`} action={csv('volume')}>
          <BarChart
            label="Volume by type"
            stacked
            categories={categories}
            series={volumes}
            whenEmpty="No studies in this period"
          />
        </Card>
        <Card
          title="Turnaround"
          hint={`Hours from arrival to first signature, by the ${grain} of signing`}
          action={csv('turnaround')}
        >
          <BarChart
            label="Turnaround in hours"
            categories={categories}
            limit={{ value: targetHours, label: `Target ${targetHours} h` }}
            series={[
              {
                label: 'Median',
                colour: 'var(--mantine-color-brand-5)',
                values: periods.map(({ medianHours }) => medianHours),
              },
              {
                label: '90th percentile',
                colour: 'var(--mantine-color-gray-6)',
                values: periods.map(({ p90Hours }) => p90Hours),
              },
            ]}
            whenEmpty="No report was signed in this period"
          />
        </Card>
        <Card title="Backlog" hint={`Studies still unsigned at the end of each ${grain}`} action={csv('backlog')}>
          <BarChart
            label="Backlog"
            stacked
            categories={categories}
            series={[
              {
                label: 'Unsigned',
                colour: 'var(--mantine-color-brand-5)',
                values: periods.map(({ backlog }) => backlog),
              },
            ]}
          />
        </Card>
        <Card title="Waiting now" hint="Unsigned studies, by the time since they arrived" action={csv('waiting')}>
          <BarChart
            label="Waiting now"
            stacked
            categories={bands.map((label) => ({ label, title: label }))}
            series={[
              {
                label: 'Within target',
                colour: 'var(--mantine-color-brand-5)',
                values: waits.map((count, index) => (index === 0 ? count : null)),
              },
              {
                label: 'Overdue',
                colour: 'var(--bad)',
                values: waits.map((count, index) => (index > 0 ? count : null)),
              },
            ]}
          />
        </Card>
      </div>
    </>
  );
}

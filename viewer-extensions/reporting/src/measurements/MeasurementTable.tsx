import { formatDate } from '@chordae/domain/dates.ts';
import type { MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { findValue } from '@chordae/domain/measurements/derive.ts';
import { formatValue } from '@chordae/domain/measurements/format.ts';
import type { TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { nextSorting, type Sorting } from '@chordae/ui/tables/DataTable.tsx';
import { UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { moveInColumn } from './keyboard.ts';
import { MeasurementRow } from './MeasurementRow.tsx';
import classes from './Measurements.module.css';
import { RowDetails } from './RowDetails.tsx';
import { isSortable, sorted, type TableRow } from './rows.ts';
import type { Measurements } from './editing/use-measurements.ts';

interface Props {
  measurements: Measurements;
  rows: TableRow[];
  /** Shows each group's name above its rows. */
  headings: boolean;
  trend: TrendPoint[];
  previous: TrendPoint | undefined;
}

function shownIn({ values, subject }: TrendPoint, { entry: { key }, stage }: TableRow): string {
  const found = findValue(values, key, stage);
  return found ? formatValue(key, found.value, subject) : '';
}

export function MeasurementTable({ measurements, rows, headings, trend, previous }: Props): ReactElement {
  const [sorting, setSorting] = useState<Sorting | null>(null);
  const [open, setOpen] = useState(new Set<MeasurementKey>());
  const toggle = (key: MeasurementKey): void => setOpen((keys) => keys.symmetricDifference(new Set([key])));
  const columns = ['Name', 'Value', 'Unit', 'Normal', ...(previous ? ['Previous'] : []), 'Type'];
  const sections = Map.groupBy(sorting ? sorted(rows, sorting) : rows, ({ entry }) =>
    headings && !sorting ? entry.group : '',
  );
  const [SortIcon, order] = sorting?.descending
    ? ([IconArrowDown, 'descending'] as const)
    : ([IconArrowUp, 'ascending'] as const);

  function heading(column: string): ReactElement | string {
    if (previous && column === 'Previous') {
      const day = formatDate(previous.day);
      return (
        <span title={`The previous study, of ${day}`}>
          Previous
          <br />
          {day.slice(3)}
        </span>
      );
    }
    if (!isSortable(column)) return column;
    return (
      <UnstyledButton onClick={() => setSorting(nextSorting(sorting, column))}>
        {column}
        {sorting?.orderBy === column && <SortIcon size={11} />}
      </UnstyledButton>
    );
  }

  return (
    <table className={classes.table} aria-label="Measurements" onKeyDown={moveInColumn}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column} data-heading={column} aria-sort={sorting?.orderBy === column ? order : undefined}>
              {heading(column)}
            </th>
          ))}
          <th data-heading="Actions" aria-label="Actions" />
        </tr>
      </thead>
      {[...sections].map(([group, section]) => (
        <tbody key={group}>
          {group && (
            <tr className={classes.group}>
              <th colSpan={columns.length + 1} scope="rowgroup">
                {group}
              </th>
            </tr>
          )}
          {section.map((row) => (
            <MeasurementRow
              key={`${row.entry.key} ${row.stage}`}
              editing={measurements}
              row={row}
              previous={previous && shownIn(previous, row)}
              details={open.has(row.entry.key) && <RowDetails {...{ measurements, row, trend }} />}
              onToggle={toggle}
            />
          ))}
        </tbody>
      ))}
    </table>
  );
}

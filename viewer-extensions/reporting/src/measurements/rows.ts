import { ENTRIES, type CatalogueEntry, type Group } from '@chordae/domain/measurements/catalogue.ts';
import { findValue, type MeasurementValue } from '@chordae/domain/measurements/derive.ts';
import { AGGREGATIONS } from '@chordae/domain/measurements/entry.ts';
import { READING_SOURCES, type Stage } from '@chordae/domain/measurements/readings.ts';
import type { Sorting } from '@chordae/ui/tables/DataTable.tsx';
import { readingsIn, type ShownReading } from './editing/edit.ts';
import type { Measurements } from './editing/use-measurements.ts';

export interface TableRow {
  entry: CatalogueEntry;
  stage: Stage;
  value: MeasurementValue | undefined;
  readings: ShownReading[];
  /** Why a computed value is left out. */
  withheld: string | undefined;
}

export const SOURCES = { ...READING_SOURCES, MIXED: 'Mixed', COMPUTED: 'Computed' };

/** A group shows every usual measurement that can be entered. Without one, the rows are those that have a value. */
export function rowsOf(measurements: Measurements, group: Group | undefined, shownStage: Stage): TableRow[] {
  return ENTRIES.flatMap((entry) => {
    if (group && entry.group !== group) return [];
    const stage = entry.bodySize ? null : shownStage;
    const value = findValue(measurements.values, entry.key, stage);
    const withheld = measurements.withheld.find((each) => each.key === entry.key && each.stage === stage)?.problem;
    if (!value && !withheld && (!group || entry.computed || entry.rare)) return [];
    return [{ entry, stage, value, withheld, readings: readingsIn(measurements, { name: entry.key, stage }) }];
  });
}

function typeOf({ value, readings }: TableRow): string {
  if (!value) return '';
  return value.aggregation && readings.length > 1 ? AGGREGATIONS[value.aggregation] : SOURCES[value.source];
}

const ORDERS: Record<string, (a: TableRow, b: TableRow) => number> = {
  Name: (a, b) => a.entry.label.localeCompare(b.entry.label),
  Value: (a, b) => (a.value?.value ?? -Number.MAX_VALUE) - (b.value?.value ?? -Number.MAX_VALUE),
  Unit: (a, b) => a.entry.unit.localeCompare(b.entry.unit),
  Type: (a, b) => typeOf(a).localeCompare(typeOf(b)),
};

export const isSortable = (column: string): boolean => column in ORDERS;

export function sorted(rows: TableRow[], { orderBy, descending }: Sorting): TableRow[] {
  return rows.toSorted((a, b) => (ORDERS[orderBy]?.(a, b) ?? 0) * (descending ? -1 : 1));
}

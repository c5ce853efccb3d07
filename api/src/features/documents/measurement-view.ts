import { unitLabel } from '@chordae/domain/measurements/units.ts';
import type { DocumentMeasurement, DocumentTable } from '@chordae/domain/reports/document.ts';

/** The resting measurements under their headings. */
export function measurementGroups(measurements: DocumentMeasurement[]): object[] {
  const groups = Map.groupBy(
    measurements.filter(({ stage }) => !stage),
    ({ group }) => group,
  );
  return [...groups].map(([heading, rows]) => ({
    heading,
    hasRanges: rows.some((row) => row.normalRange && !row.zScore),
    rows: rows.map(({ label, display, unit, normalRange, zScore, abnormal }) => ({
      label,
      value: display,
      unit: unitLabel(unit),
      range: zScore ? `Z ${zScore}` : (normalRange ?? ''),
      abnormal,
    })),
  }));
}

/** What was measured under stress, beside its value at rest, since the change is the finding. */
export function stageTables(measurements: DocumentMeasurement[]): DocumentTable[] {
  const staged = measurements.filter(({ stage }) => stage);
  if (staged.length === 0) return [];
  const shown = measurements.filter(({ key }) => staged.some((each) => each.key === key));
  const stages = [...new Set(shown.map(({ stage }) => stage))].toSorted(
    (a, b) => Number(Boolean(a)) - Number(Boolean(b)),
  );
  const rows = [...Map.groupBy(shown, ({ key }) => key).values()].map((values) => {
    const { label = '', unit = '' } = values[0] ?? {};
    const cells = stages.map((stage) => values.find((value) => value.stage === stage));
    return [
      unit ? `${label} (${unitLabel(unit)})` : label,
      ...cells.map((cell) => (cell ? cell.display + (cell.abnormal ? ' *' : '') : '')),
    ];
  });
  return [
    { heading: 'Measurements by stage', columns: ['Measurement', ...stages.map((stage) => stage ?? 'Rest')], rows },
  ];
}

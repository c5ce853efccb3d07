export interface Row {
  measure: string;
  unit: 'ms' | 'KB' | 'MB' | '%' | '';
  /** Infinity for something that never happened. */
  ours: number;
  /** Stock OHIF's figure, where it has one. */
  stock?: number;
  target: string;
  met: boolean;
}

export function median(values: number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

export async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export async function typical(work: () => Promise<unknown>, runs = 9) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await timed(work));
  return median(times);
}

export function under(measure: string, ours: number, limit: number, unit: Row['unit'] = 'ms'): Row {
  return { measure, unit, ours, target: `under ${limit} ${unit}`, met: ours < limit };
}

/** A figure that has no target. */
export function noted(measure: string, ours: number, unit: Row['unit'] = ''): Row {
  return { measure, unit, ours, target: '', met: true };
}

export function timesBetter(
  measure: string,
  ours: number,
  stock: number,
  times: number,
  unit: Row['unit'] = 'ms',
): Row {
  return { measure, unit, ours, stock, target: `${times}x`, met: stock / ours >= times };
}

function cellsOf({ measure, unit, ours, stock, target, met }: Row): string[] {
  const figure = (value?: number) =>
    value === undefined ? '' : value === Infinity ? 'never' : `${value.toFixed(unit === '%' ? 1 : 0)} ${unit}`;
  const ratio = stock === undefined ? NaN : unit === '%' ? ours / stock : stock / ours;
  const times = Number.isFinite(ratio) ? `${ratio.toFixed(1)}x` : '';
  return [measure, figure(stock), figure(ours), times, target, target && (met ? 'yes' : 'NO')];
}

/** In Markdown, so that it can go into the documentation as it is. */
export function table(rows: Row[]): string {
  const lines = [['Measure', 'Stock OHIF', 'Chordae', 'Ratio', 'Target', 'Met'], ...rows.map(cellsOf)];
  const widths = lines[0]!.map((_, column) => Math.max(...lines.map((line) => line[column]!.length)));
  return lines
    .toSpliced(
      1,
      0,
      widths.map((width) => '-'.repeat(width)),
    )
    .map((line) => `| ${line.map((cell, column) => cell.padEnd(widths[column]!)).join(' | ')} |`)
    .join('\n');
}

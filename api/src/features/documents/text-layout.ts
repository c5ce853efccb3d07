import type { DocumentTable } from '@chordae/domain/reports/document.ts';
import wrapAnsi from 'wrap-ansi';

/** What referrers' software shows of an HL7 text report without wrapping it again. */
const COLUMNS = 80;

/** Spaces, a list number or a dash: what the rest of a long line is indented by. */
const LEAD_IN = /^ {0,20}(\d{1,3}\. |- )?/;

function wrapLine(line: string): string {
  const leadIn = LEAD_IN.exec(line)?.[0] ?? '';
  const rows = wrapAnsi(line.slice(leadIn.length), COLUMNS - leadIn.length, { hard: true }).split('\n');
  return leadIn + rows.join(`\n${' '.repeat(leadIn.length)}`);
}

export function wrapText(text: string): string {
  const lines = text.replaceAll('\t', '  ').split(/\r\n|[\r\n]/);
  const wrapped = lines.map((line) => wrapLine(line.replaceAll(/\p{Cc}/gu, '').trimEnd()).trimEnd());
  return `${wrapped
    .join('\n')
    .replaceAll(/\n{3,}/g, '\n\n')
    .trim()}\n`;
}

/** Columns where they fit the page; otherwise each row as a sentence that names its columns. */
export function alignedTable({ columns, rows }: DocumentTable): string {
  const all = [columns, ...rows];
  const widths = columns.map((_, at) => Math.max(...all.map((row) => row[at]?.length ?? 0)));
  const lines = all.map((row) => row.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join('  '));
  if (lines.every((line) => line.length <= COLUMNS)) return lines.join('\n');
  const named = (row: string[]): string[] => row.flatMap((cell, at) => (cell ? [`${columns[at]}: ${cell}`] : []));
  return rows.map((row) => `- ${named(row).join('; ')}`).join('\n');
}

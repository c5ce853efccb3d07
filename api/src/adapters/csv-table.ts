import { invalidField } from '@chordae/domain/errors.ts';
import { parse } from 'csv-parse/sync';

export interface Line {
  cells: string[];
  number: number;
}

const [MOST_LINES, MOST_CELLS] = [100_000, 2_000_000];
const HEADER_WITHIN_LINES = 1000;
/** Longer than any reader takes, and short enough for their patterns. */
const LONGEST_CELL = 300;

function holdsMore(file: Buffer, mark: string, most: number): boolean {
  for (let [at, count] = [file.indexOf(mark), 0]; at !== -1; at = file.indexOf(mark, at + 1))
    if (++count > most) return true;
  return false;
}

function linesOf(file: Buffer, delimiter: string, lastLine?: number): Line[] {
  const options = { delimiter, bom: true, info: true, relax_column_count: true, relax_quotes: true } as const;
  try {
    const rows = parse(file, {
      ...options,
      to_line: lastLine,
      skip_empty_lines: true,
      record_delimiter: ['\r\n', '\n', '\r'],
    }) as unknown as {
      record: string[];
      info: { lines: number };
    }[];
    return rows
      .map(({ record, info }) => ({
        cells: record.map((cell) => cell.trim().slice(0, LONGEST_CELL)),
        number: info.lines,
      }))
      .filter(({ cells }) => cells.some(Boolean));
  } catch {
    // With the wrong delimiter, quotes need not pair up.
    return [];
  }
}

/** The table under a file's first header, whatever its delimiter and whatever stands above it. */
export function findTable(
  file: Buffer,
  isHeader: (line: Line) => boolean,
): { above: Line[]; header: Line; rows: Line[] } | undefined {
  if (holdsMore(file, '\n', MOST_LINES) || holdsMore(file, '\r', MOST_LINES))
    throw invalidField('file', `The file has more than ${MOST_LINES} lines.`);
  for (const delimiter of [',', ';', '\t', '|']) {
    if (holdsMore(file, delimiter, MOST_CELLS))
      throw invalidField('file', `The file has more than ${MOST_CELLS} cells.`);
    if (!linesOf(file, delimiter, HEADER_WITHIN_LINES).some(isHeader)) continue;
    const lines = linesOf(file, delimiter);
    const at = lines.findIndex(isHeader);
    const header = lines[at];
    if (header)
      return { above: lines.slice(0, at), header, rows: lines.slice(at + 1).filter((line) => !isHeader(line)) };
  }
  return undefined;
}

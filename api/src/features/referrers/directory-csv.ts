import { isProviderNumber } from '@chordae/domain/access/provider-number.ts';
import type { Referrer } from '@chordae/domain/entities/doctors.ts';
import type { NewRow } from '@chordae/domain/entities/model/entity.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import { findTable, type Line } from '../../adapters/csv-table.ts';

export type DirectoryEntry = Omit<NewRow<typeof Referrer>, 'siteId'>;

const MOST_ROWS = 50_000;
const MOST_PROBLEMS = 20;
const LONGEST_CELL = 255;

/** Headings, without their spaces and punctuation. */
const HEADINGS = {
  prefix: /^(prefix|title|salutation)$/,
  firstName: /^(first|given)(names?)?$/,
  lastName: /^(last|family|sur)(name)?$/,
  suffix: /^suffix$/,
  providerNumber: /^(medicare)?provider(number|no|num|id)?$/,
  practice: /^(practice|organi[sz]ation|clinic)(name)?$/,
  streetAddress: /^(street|address|streetaddress|address1)$/,
  city: /^(city|suburb|town|locality)$/,
  postcode: /^(post(al)?code|zip(code)?)$/,
  phone: /^(tele)?phone(number|no)?$/,
  latitude: /^lat(itude)?$/,
  longitude: /^(lon|long|lng|longitude)$/,
};
type Column = keyof typeof HEADINGS;

const headingOf = (cell: string): string => cell.toLowerCase().replaceAll(/[^a-z\d]/g, '');

function columnOf(cell: string): Column | undefined {
  const heading = headingOf(cell);
  return heading ? (Object.keys(HEADINGS) as Column[]).find((name) => HEADINGS[name].test(heading)) : undefined;
}
const isHeader = ({ cells }: Line): boolean => cells.some((cell) => HEADINGS.lastName.test(headingOf(cell)));

function degrees(cell: string, limit: number): number {
  const value = Number(cell.replace(',', '.').replace('−', '-'));
  if (!(Math.abs(value) <= limit)) throw new Error(`“${cell}” is not a number of degrees within ${limit}`);
  return value;
}

function valueOf(column: Column, cell: string): string | number | null {
  if (/^(|-|n\/a|#n\/a|null)$/i.test(cell)) return null;
  if (cell.includes('\uFFFD')) throw new Error('a letter cannot be read. Save the file as “CSV UTF-8”');
  if (cell.length > (column === 'providerNumber' || column === 'postcode' ? 32 : LONGEST_CELL))
    throw new Error(`“${cell.slice(0, 20)}…” is too long`);
  if (column === 'latitude' || column === 'longitude') return degrees(cell, column === 'latitude' ? 90 : 180);
  // A spreadsheet takes a postcode for a number, and drops the zero of Darwin's.
  if (column === 'postcode') return cell.replace(/[.,]0+$/, '').replace(/^\d{3}$/, '0$&');
  if (column !== 'providerNumber')
    return cell
      .replaceAll(/[\s\p{Cc}]+/gu, ' ')
      .trim()
      .normalize();
  const number = cell.replaceAll(/\s/g, '').toUpperCase();
  if (!isProviderNumber(number)) throw new Error(`${cell} is not a valid provider number`);
  return number;
}

function entryOf(columns: (Column | undefined)[], { cells }: Line): DirectoryEntry {
  if (cells.slice(columns.length).some(Boolean)) throw new Error('it has more cells than there are headings');
  const entry = Object.fromEntries(
    columns.flatMap((column, index) => (column ? [[column, valueOf(column, cells[index] ?? '')]] : [])),
  ) as DirectoryEntry;
  if (!entry.lastName) throw new Error('it has no last name');
  return entry;
}

/** Every row, or a refusal that names the lines to put right. */
export function readDirectory(file: Buffer): DirectoryEntry[] {
  const table = findTable(file, isHeader);
  if (!table) throw invalidField('file', 'No directory was found. It must be CSV text with a heading Last Name.');
  if (table.rows.length > MOST_ROWS) throw invalidField('file', `A file takes at most ${MOST_ROWS} referrers.`);
  const columns = table.header.cells.map(columnOf);
  const twice = table.header.cells.find((_, index) => columns[index] && columns.indexOf(columns[index]) !== index);
  if (twice) throw invalidField('file', `The column “${twice}” says the same as an earlier one. Remove one of them.`);

  const problems: string[] = [];
  const entries = table.rows.flatMap((line) => {
    try {
      return entryOf(columns, line);
    } catch (error) {
      problems.push(`Line ${line.number}: ${(error as Error).message}.`);
      return [];
    }
  });
  if (problems.length === 0) return entries;
  const errors = problems.slice(0, MOST_PROBLEMS).map((message) => ({ field: 'file', message }));
  throw new ApiError(400, 'INVALID', `Nothing was imported. Lines to put right: ${problems.length}.`, errors);
}

import { invalidField, type ApiError } from '@chordae/domain/errors.ts';
import { isPossible, MAX_READINGS, type ImportedReadings, type Reading } from '@chordae/domain/holter/ambulatory.ts';
import { overLimit } from '@chordae/domain/sizes.ts';
import { findTable, type Line } from '../../adapters/csv-table.ts';
import { timesOf } from './recorder-times.ts';

const LARGEST_BYTES = 1_000_000;
const refuse = (message: string): ApiError => invalidField('file', message);

/** Headings, without their units and punctuation. */
const HEADINGS = {
  systolic: /^(sys|syst|systolic|systole|sbp)(bp|pressure|bloodpressure)?$/,
  diastolic: /^(dia|dias|diast|diastolic|diastole|dbp)(bp|pressure|bloodpressure)?$/,
  pressure: /^(bp|bloodpressure|sys(tolic)?dia(stolic)?|sbpdbp)$/,
  heartRate: /^(hr|pr|pul|puls|pulse|pulserate|heartrate|rate)$/,
  date: /^(reading|measurement)?date$/,
  time: /^(reading|measurement)?(time|date(and)?time|timestamp)$/,
  status: /^((edit)?status|error(code)?|exclude[d]?|omit(ted)?|deleted)$/,
  valid: /^(valid|included?)$/,
};
type Columns = Partial<Record<keyof typeof HEADINGS, number>>;

const NO_NUMBER = /^(0+([.,]0+)?|[-–—?*.]+|n\/?a|nan|null|none|#n\/a|err(or)?\b.*|ec? ?\d+|fail.*|)$/i;
const STRUCK_OUT = /^(ee|ae|me|x)$|err|fail|exclud|delet|invalid|art[ei]fact|omit|reject/i;
const [YES, NO] = [/^(y|yes|true|1)$/i, /^(n|no|false|0)$/i];
const SUMMARY = /^(mean|average|avg|total|min|max|sd|std|summary|count)/i;

const headingOf = (cell: string): string => cell.toLowerCase().replaceAll(/\(.*?\)|\[.*?\]|mm ?hg|kpa|bpm|[^a-z]/g, '');

function columnsOf({ cells }: Line): Columns {
  const headings = cells.map(headingOf);
  const found = Object.entries(HEADINGS).map(([name, fits]) => [name, headings.findIndex((each) => fits.test(each))]);
  return Object.fromEntries(found.filter(([, index]) => index !== -1));
}

function isHeader(line: Line): boolean {
  const { systolic, diastolic, pressure, time, date } = columnsOf(line);
  const hasPressure = pressure !== undefined || (systolic !== undefined && diastolic !== undefined);
  return hasPressure && (time ?? date) !== undefined;
}

function numberIn(cell: string, { number }: Line): number | null {
  if (NO_NUMBER.test(cell)) return null;
  const [, digits] =
    /^\+?(\d{1,3}(?:[.,]\d{1,2}0*)?(?:e\+0?[12])?)\s*(mm ?hg|bpm)?$/i.exec(cell.normalize('NFKC')) ?? [];
  const value = Number(digits?.replace(',', '.'));
  if (!(value < 1000)) throw refuse(`Line ${number}: “${cell.slice(0, 40)}” is not a pressure or a heart rate.`);
  return value;
}

function patientIdIn(lines: Line[]): string | null {
  const found = lines.map(({ cells }) => /^(?:patient ?(?:id|no|number)|mrn)\b[.:#= ]*(\S+)/i.exec(cells.join(' ')));
  return found.find(Boolean)?.[1]?.slice(0, 64) ?? null;
}

/** The readings in an ambulatory pressure recorder's export. The study's day settles dates that could be read two ways. */
export function readAmbulatoryCsv(file: Buffer, studyDay: string): ImportedReadings {
  if (file.length > LARGEST_BYTES) throw refuse(overLimit(LARGEST_BYTES));
  const table = findTable(file, isHeader);
  if (!table)
    throw refuse('No table of readings was found. It must be CSV text with the headings Time, Systolic and Diastolic.');
  const { above, header, rows } = table;
  if (/kpa/i.test(header.cells.join())) throw refuse('The pressures are in kPa. Export them in mmHg.');
  const columns = columnsOf(header);
  const cell = ({ cells }: Line, name: keyof Columns): string => cells[columns[name] ?? -1] ?? '';
  const isNote = ({ cells }: Line): boolean => {
    const [first = '', ...others] = cells.filter(Boolean);
    return (
      !/\d/.test(cells.join().replaceAll('1/min', '')) ||
      SUMMARY.test(first) ||
      first.startsWith('#') ||
      (others.length === 0 && /^\p{L}/u.test(first))
    );
  };
  const attempts = rows.filter((line) => !isNote(line));
  if (attempts.length > MAX_READINGS) throw refuse(`The file has more than the limit of ${MAX_READINGS} readings.`);

  const times = timesOf(
    attempts.map((line) => ({ number: line.number, text: `${cell(line, 'date')} ${cell(line, 'time')}`.trim() })),
    studyDay,
  );
  const yesMeansOut = !/status/.test(headingOf(cell(header, 'status')));
  const readings = attempts.flatMap((line, index): Reading | [] => {
    if (line.cells.slice(header.cells.length).some(Boolean))
      throw refuse(`Line ${line.number} has more cells than the table has headings.`);
    const pair = columns.systolic === undefined ? cell(line, 'pressure').split(/\s*\/\s*/) : undefined;
    const [systolic, diastolic] = (pair ?? [cell(line, 'systolic'), cell(line, 'diastolic')]).map((each) =>
      numberIn(each, line),
    );
    if (!systolic || !diastolic) return [];
    const status = cell(line, 'status');
    const excluded = STRUCK_OUT.test(status) || (yesMeansOut && YES.test(status)) || NO.test(cell(line, 'valid'));
    return {
      at: times[index] ?? '',
      systolic,
      diastolic,
      heartRate: numberIn(cell(line, 'heartRate'), line),
      excluded,
    };
  });
  if (readings.length === 0) throw refuse('The table has no readings.');
  if (!readings.some(isPossible))
    throw refuse('No reading is a possible pressure in mmHg. Check the headings and the unit.');

  // A row that is there twice would count twice in the means.
  const distinct = new Map(readings.map((reading) => [JSON.stringify(reading), reading]));
  return {
    readings: [...distinct.values()].toSorted((a, b) => a.at.localeCompare(b.at)),
    failed: attempts.length - readings.length,
    patientId: patientIdIn(above),
  };
}

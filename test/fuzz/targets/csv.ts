import { readAmbulatoryCsv } from '@chordae/api/features/holter/ambulatory-csv.ts';
import { readDirectory } from '@chordae/api/features/referrers/directory-csv.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { mutated } from '../mutate.ts';
import { requireFinite, type Target } from '../target.ts';

const seeds = [
  'Patient ID: P1\nDate,Time,Systolic (mmHg),Diastolic,HR,Status\n02/03/2026,09:30,120,80,70,\n02/03/2026,23:30,110,70,60,EE\n03/03/2026,06:00,130,85,75,\nMean,,120,78,68,',
  'Time;BP;Pulse\r\n9:30 AM;120/80;70\r\n11:45 PM;118/76;--\r\n2:00 AM;100/60;55',
  'Timestamp\tSYS\tDIA\n2026-03-02T09:30:00\t120\t80\n2 Mar 2026 10:00\t121\t81\n46083.5\t122\t82',
  'Title,First Name,Last Name,Provider Number,Postcode,Latitude,Longitude\nDr,Robin,"Referrer, Jr",4024742F,0800,-12.46,130.84\n,Sam,Sample,,,,',
].map((text) => Buffer.from(text));
const WORDS = [
  ',',
  ';',
  '\t',
  '"',
  '""',
  '\n',
  '\r',
  '/',
  ':',
  '(',
  '[',
  ' ',
  '9',
  '\uFEFF',
  '31/02/0000',
  '24:60',
  'PM',
];

export const target: Target = {
  cases: 150,
  make: (dice) => mutated(dice, dice.pick(seeds), WORDS),
  read: (file) => requireFinite(file.includes('Name') ? readDirectory(file) : readAmbulatoryCsv(file, '2026-03-02')),
  isRefusal: (error) => error instanceof ApiError,
};

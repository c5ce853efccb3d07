// The demo clinic's Holter-like studies, one of each type. Every patient and every number is fictional.
import { formatDate } from '@chordae/domain/dates.ts';
import { STUDY_TYPES, type Gender, type ReportStatus, type StudyType } from '@chordae/domain/entities/choices.ts';
import { atOf, minutesOf } from '@chordae/domain/holter/ambulatory.ts';
import { fieldsOf } from '@chordae/domain/reports/template.ts';
import { TEMPLATES } from '@chordae/domain/reports/templates.ts';
import { beats, recorderPrintout, type Printout } from './recorder-printout.ts';

export interface HolterCase {
  studyType: StudyType;
  patient: { firstName: string; lastName: string; dob: string; gender: Gender };
  clinicalDetails: string;
  urgent?: true;
  entries: Record<string, number>;
  choices: Record<string, string>;
  strips: Printout['strips'];
  diary?: Printout['facts'];
  /** How far the staff have taken it, and what the doctor wrote. */
  reportStatus: ReportStatus;
  correspondence?: string;
}

const sinus = (rate: number, count = 22): ReturnType<typeof beats> => beats('N', rate, count);
const NO_RUNS = { ventricularRuns: 0, supraventricularRuns: 0 };
const SINUS = { 'recording.quality': 'good', 'rhythm.predominant': 'sinus', 'pauses.block': 'none' };

export const HOLTER_CASES: HolterCase[] = [
  {
    studyType: 'HOLTERTWENTYFOURHR',
    patient: { firstName: 'Holly', lastName: 'Madeup', dob: '1988-04-12', gender: 'FEMALE' },
    clinicalDetails: 'Palpitations at rest.',
    entries: {
      recordingHours: 23.8,
      totalBeats: 105_672,
      meanRate: 74,
      minRate: 52,
      maxRate: 138,
      ventricularBeats: 41,
      supraventricularBeats: 212,
      ...NO_RUNS,
      afEpisodes: 0,
      pauseCount: 0,
      longestPause: 1.3,
      symptomEvents: 2,
    },
    choices: { ...SINUS, 'symptoms.correlation': 'sinus', 'other.summary': 'normal' },
    strips: [
      ['Minimum rate, 03:41', sinus(52)],
      ['Maximum rate, 17:20', sinus(138)],
      ['Diary event, 21:05', sinus(78)],
    ],
    diary: [
      ['21:05', 'Fluttering, watching television'],
      ['07:40', 'Fluttering, at breakfast'],
    ],
    reportStatus: 'AWAITING_CARDIOLOGIST_CONFIRMATION',
  },
  {
    studyType: 'HOLTERFORTYEIGHTHR',
    patient: { firstName: 'Victor', lastName: 'Invented', dob: '1961-09-30', gender: 'MALE' },
    clinicalDetails: 'Irregular pulse. Quantify the ectopy.',
    entries: {
      recordingHours: 47.5,
      totalBeats: 222_300,
      meanRate: 78,
      minRate: 54,
      maxRate: 131,
      ventricularBeats: 31_567,
      ventricularCouplets: 402,
      ventricularRuns: 3,
      ventricularLongestRun: 7,
      ventricularRunRate: 164,
      supraventricularBeats: 96,
      supraventricularRuns: 0,
      afEpisodes: 0,
      pauseCount: 0,
      symptomEvents: 0,
    },
    choices: { ...SINUS, 'ventricular.form': 'monomorphic' },
    strips: [
      ['Longest ventricular run, 14:12', [...sinus(80, 3), ...beats('V', 164, 7), ['N', 1.1], ...sinus(80)]],
      [
        'Ventricular bigeminy, 10:30',
        sinus(60, 8).flatMap((): Printout['strips'][0][1] => [
          ['N', 1.05],
          ['V', 0.5],
        ]),
      ],
    ],
    reportStatus: 'CARDIOLOGIST_CHANGES_PENDING',
    correspondence: 'Please add strips of the other two runs, and check whether they have the same morphology.',
  },
  {
    studyType: 'HOLTEREXTENDED',
    patient: { firstName: 'Fay', lastName: 'Imaginary', dob: '1949-02-07', gender: 'FEMALE' },
    clinicalDetails: 'Two episodes of presyncope.',
    urgent: true,
    entries: {
      recordingDays: 7,
      totalBeats: 715_680,
      meanRate: 71,
      minRate: 38,
      maxRate: 168,
      ventricularBeats: 310,
      supraventricularBeats: 17_176,
      ...NO_RUNS,
      afEpisodes: 5,
      afBurden: 6.4,
      afLongestMinutes: 252,
      afMeanRate: 124,
      pauseCount: 4,
      longestPause: 4.2,
      symptomEvents: 1,
    },
    choices: { ...SINUS, 'pauses.timing': 'conversion', 'symptoms.correlation': 'bradycardia' },
    strips: [
      ['Atrial fibrillation, day 2, 09:14', beats('F', 124, 20)],
      ['Longest pause, day 2, 13:26', [...beats('F', 124, 4), ['N', 4.2], ...sinus(48)]],
    ],
    diary: [['Day 2, 13:25', 'Nearly fainted, in the kitchen']],
    reportStatus: 'CONFIRMED_HOLTER',
  },
  {
    studyType: 'EVENT_MONITOR',
    patient: { firstName: 'Evan', lastName: 'Supposed', dob: '1997-11-23', gender: 'MALE' },
    clinicalDetails: 'Sudden racing heart, about once a fortnight.',
    entries: {
      recordingDays: 28,
      ventricularRuns: 0,
      supraventricularRuns: 2,
      supraventricularLongestRun: 1140,
      supraventricularRunRate: 190,
      afEpisodes: 0,
      pauseCount: 0,
      symptomEvents: 3,
    },
    choices: { ...SINUS, 'symptoms.correlation': 'supraventricular' },
    strips: [
      [
        'Event 1, day 9, 18:02',
        [...sinus(82, 3), ...sinus(190).map((): Printout['strips'][0][1][0] => ['F', 60 / 190])],
      ],
      ['Baseline', sinus(68)],
    ],
    diary: [['Day 9, 18:02', 'Racing heart for six minutes']],
    reportStatus: 'AWAITING_CARDIOLOGIST_CONFIRMATION',
  },
  {
    studyType: 'AMBULATORY_BP',
    patient: { firstName: 'Amber', lastName: 'Hypothetic', dob: '1969-06-18', gender: 'FEMALE' },
    clinicalDetails: 'Raised clinic pressure. Confirm before treating.',
    entries: { 'clinic.systolic': 156, 'clinic.diastolic': 94 },
    choices: { 'recording.treatment': 'none' },
    strips: [],
    diary: [
      ['22:00', 'Went to bed'],
      ['06:00', 'Got up'],
    ],
    reportStatus: 'AWAITING_CARDIOLOGIST_CONFIRMATION',
  },
  {
    studyType: 'EXERCISE_STRESS_ECG',
    patient: { firstName: 'Trevor', lastName: 'Unreal', dob: '1965-01-15', gender: 'MALE' },
    clinicalDetails: 'Chest tightness on hills.',
    entries: {
      exerciseMinutes: 7,
      mets: 8.5,
      stDeviation: 2,
      'rest.heartRate': 72,
      'rest.systolic': 132,
      'rest.diastolic': 82,
      'peak.heartRate': 146,
      'peak.systolic': 178,
      'peak.diastolic': 88,
    },
    choices: {
      'stress.protocol': 'bruce',
      'stress.stopped': 'fatigue',
      'stress.pressure': 'normal',
      'stress.symptoms': 'angina',
      'stress.restingEcg': 'normal',
      'stress.ecg': 'depression',
      'stress.arrhythmia': 'none',
    },
    strips: [
      ['V5 at rest', sinus(72)],
      ['V5 at peak', beats('D', 146, 20)],
      ['V5 at 6 minutes of recovery', sinus(92)],
    ],
    reportStatus: 'AWAITING_CARDIOLOGIST_CONFIRMATION',
  },
];

/** Half-hourly from 09:00 and hourly overnight: raised by day, and falling too little at night. Two attempts fail. */
function pressureRows(day: string): string[][] {
  const minutes = Array.from({ length: 49 }, (_, index) => 540 + 30 * index);
  const isNight = (minute: number): boolean => minute >= 1320 && minute < 1800;
  return minutes
    .filter((minute) => !isNight(minute) || minute % 60 === 0)
    .map((minute, index) => {
      const at = atOf(minutesOf(`${day}T00:00`) + minute);
      const sway = Math.sin(index * 1.7) + Math.sin(index * 0.45) / 2;
      const means = isNight(minute) ? [137, 79, 62] : [146, 91, 77];
      const figures = means.map((mean, at) => (index % 17 === 8 ? '' : `${Math.round(mean + sway * (at ? 5 : 8))}`));
      return [formatDate(at.slice(0, 10)), at.slice(11), ...figures];
    });
}

export const pressureCsv = (day: string): Buffer =>
  Buffer.from([['Date', 'Time', 'Systolic', 'Diastolic', 'Pulse'], ...pressureRows(day)].join('\r\n'));

export function testDataOf(
  { studyType, entries, strips }: HolterCase,
  patient: Printout['patient'],
  day: string,
): Promise<Buffer> {
  const isPressure = studyType === 'AMBULATORY_BP';
  const figures = [...fieldsOf(TEMPLATES[studyType])].flatMap(([name, { label, unit }]): Printout['facts'] =>
    name in entries ? [[label, `${entries[name]} ${unit}`]] : [],
  );
  const readings = pressureRows(day).map(([date, time, systolic, diastolic, rate]): [string, string] => [
    `${date} ${time}`,
    systolic ? `${systolic}/${diastolic} mmHg, ${rate} bpm` : 'Failed',
  ]);
  return recorderPrintout({
    title: `${STUDY_TYPES[studyType]}: recorder summary`,
    patient,
    facts: [['Started', formatDate(day)], ...(isPressure ? readings : figures)],
    strips,
    fullDisclosurePages: studyType.startsWith('HOLTER') ? 3 : 0,
  });
}

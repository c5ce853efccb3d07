// The demo clinic's studies. Every patient is fictional.
import { allSegments, SEGMENTS } from '@chordae/domain/reports/wall-motion.ts';
import type { ReportContent } from '@chordae/domain/reports/content.ts';
import type { CtProtocol } from '@chordae/phantom/ct/study.ts';
import { hearts } from '@chordae/phantom/hearts.ts';
import type { StudyOptions } from '@chordae/phantom/study.ts';
import type { SiteKey } from './cast.ts';
import { CT_CASES } from './ct-cases.ts';

export interface DemoCase {
  site: SiteKey;
  patient: { id: string; name: string; sex: string; ageInDays: number; heightCm: number; weightKg: number };
  daysAgo: number;
  heart: StudyOptions['heart'];
  protocol: StudyOptions['protocol'];
  /** Makes it a CT, and not an echo. */
  ct?: CtProtocol;
  clinicalDetails: string;
  urgent?: true;
  /** What the staff have done with its report. Without it the study waits to be read. */
  report?: {
    status: 'PROVISIONAL' | 'CONFIRMED';
    /** By element, the options chosen before the rest is called normal. */
    choices?: Record<string, string>;
    content?: Partial<ReportContent>;
  };
}

const SHORT: StudyOptions['protocol'] = ['plax', 'psax', 'a4c', 'a4cColour', 'mitralPw'];

function person(
  number: number,
  name: string,
  sex: string,
  years: number,
  heightCm: number,
  weightKg: number,
): DemoCase['patient'] {
  // The odd days keep the birthdays apart.
  const ageInDays = years > 0 ? Math.round(years * 365.25) + ((number * 53) % 300) + 20 : 12;
  return { id: `DEMO${1000 + number}`, name, sex, ageInDays, heightCm, weightKg };
}

const stenosed = person(2, 'Specimen^Walter', 'M', 78, 174, 80);
const dilated = person(4, 'Mockford^Dennis', 'M', 58, 180, 86);
const moderateStenosis = { ...hearts.severeAorticStenosis, avVmax: 3.3, ivsd: 1.25, pwtd: 1.2, laVolume: 62 };

const POSITIVE_STRESS: DemoCase['report'] = {
  status: 'PROVISIONAL',
  choices: { 'stress.stopped': 'fatigue', 'stress.symptoms': 'angina', 'stress.ecg': 'depression' },
  content: {
    entries: {
      exerciseMinutes: 7,
      mets: 8,
      stDeviation: 2,
      'rest.heartRate': 60,
      'rest.systolic': 132,
      'rest.diastolic': 80,
      'peak.heartRate': 150,
      'peak.systolic': 184,
      'peak.diastolic': 86,
    },
    rwmaPlotData: {
      Rest: allSegments('1'),
      Post: SEGMENTS.map(({ artery, level }) => (artery === 'LAD' && level !== 'basal' ? '2' : '1')),
    },
  },
};

const TO_READ: DemoCase[] = (
  [
    [person(1, 'Sample^Alex', 'M', 52, 170, 70), 'normal', 'Palpitations. Assess ventricular function.'],
    [stenosed, 'severeAorticStenosis', 'Known aortic stenosis, now breathless on exertion.', { urgent: true }],
    [person(3, 'Placeholder^Irene', 'F', 82, 165, 68), 'lowFlowAorticStenosis', 'Systolic murmur and heart failure.'],
    [dilated, 'dilatedCardiomyopathy', 'Cardiomyopathy. Review on treatment.'],
    [person(5, 'Fictional^Mei', 'F', 66, 168, 66), 'severeMitralRegurgitation', 'Pansystolic murmur.'],
    [
      person(6, "O'Example^Niamh", 'F', 47, 163, 60),
      'pulmonaryHypertension',
      'Scleroderma, increasing breathlessness.',
    ],
    [
      person(7, 'Müster^Jörg', 'M', 73, 178, 88),
      'atrialFibrillation',
      'New atrial fibrillation.',
      { report: { status: 'PROVISIONAL', choices: { 'study.rhythm': 'atrialFibrillation' } } },
    ],
    [person(8, 'Testcase^Baby', 'F', 0, 50, 3.4), 'infant', 'Murmur at the newborn check.'],
    [person(9, 'Anonymous^Kim', '', 41, 170, 68), 'normal', 'Family history of cardiomyopathy.', { site: 'valley' }],
    [
      person(10, 'Makebelieve^Tom', 'M', 61, 176, 84),
      'positiveStress',
      'Exertional chest tightness.',
      { protocol: 'stress', report: POSITIVE_STRESS },
    ],
  ] satisfies [DemoCase['patient'], DemoCase['heart'], string, Partial<DemoCase>?][]
).map(([patient, heart, clinicalDetails, more]) => ({
  site: 'harbour',
  daysAgo: 0,
  protocol: 'routine',
  patient,
  heart,
  clinicalDetails,
  ...more,
}));

const signed = { site: 'harbour', protocol: SHORT, report: { status: 'CONFIRMED' } } as const;

const EARLIER: DemoCase[] = [
  { ...signed, patient: stenosed, daysAgo: 380, heart: moderateStenosis, clinicalDetails: 'Ejection systolic murmur.' },
  { ...signed, patient: dilated, daysAgo: 190, heart: 'dilatedCardiomyopathy', clinicalDetails: 'New heart failure.' },
];

const FAMILY_NAMES = [
  'Dummy',
  'Standin',
  'Imaginary',
  'Prototype',
  'Fable',
  'Simulant',
  'Madeup',
  'Figment',
  'Trialson',
  'Unreal',
  'Mythe',
  'Facsimile',
];
const GIVEN_NAMES = ['Priya', 'Oliver', 'Grace', 'Hamid', 'Sofia', 'Lachlan', 'Aroha', 'Minh', 'Ruth', 'Peter'];
const REASONS = ['Hypertension.', 'Before chemotherapy.', 'Murmur.', 'Syncope.', 'Atypical chest pain.'];
const ABNORMAL: Record<number, DemoCase['heart']> = {
  8: 'severeMitralRegurgitation',
  13: 'severeAorticStenosis',
  17: 'pulmonaryHypertension',
};

const ROUTINE: DemoCase[] = Array.from({ length: 24 }, (_, index) => {
  const name = `${FAMILY_NAMES[index % FAMILY_NAMES.length]}^${GIVEN_NAMES[index % GIVEN_NAMES.length]}`;
  return {
    site: index % 3 === 0 ? 'harbour' : 'valley',
    patient: person(
      11 + index,
      name,
      index % 2 ? 'M' : 'F',
      28 + ((index * 7) % 45),
      166 + (index % 2) * 10,
      68 + (index % 9),
    ),
    daysAgo: 1 + Math.floor(index / 3),
    heart: ABNORMAL[index] ?? 'normal',
    protocol: SHORT,
    clinicalDetails: index in ABNORMAL ? 'Breathlessness.' : (REASONS[index % REASONS.length] as string),
    ...(index >= 4 && { report: { status: 'CONFIRMED' } }),
  };
});

export const CASES: DemoCase[] = [...TO_READ, ...EARLIER, ...ROUTINE, ...CT_CASES];

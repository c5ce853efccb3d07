import { ADULT_AGE, ageInYears } from '../dates.ts';
import type { StudyType } from '../entities/choices.ts';
import { itemsOf, numberOf, textOf, type DicomDataset } from '../images/dataset.ts';
import { readStressTags } from '../images/image-facts.ts';
import type { Keyword } from '../images/tags.ts';
import { parseDate } from './dicom-time.ts';

const DESCRIPTIONS: Keyword[] = [
  'StudyDescription',
  'SeriesDescription',
  'ProtocolName',
  'RequestedProcedureDescription',
  'PerformedProcedureStepDescription',
];
// The stress, peak and recovery stages of CID 12002. Rest is left out: every ordinary study is at rest.
const STRESS_STAGE_CODES = [
  'F-05019',
  'F-05028',
  'F-05018',
  '432655005',
  '434161005',
  '432554001',
  '109091',
  '109095',
  '109096',
];
const STRESS_STAGE_NAME = /stress|exer|peak|recov|\b(im)?post\b(?![- ]?op)|dobut|\bdose\b|\d\s*(mcg|ug|µg|watts?)\b/i;

const MONITORS: [RegExp, StudyType][] = [
  [/\babpm?\b|ambulatory (bp|blood)/i, 'AMBULATORY_BP'],
  [/event (monitor|record)/i, 'EVENT_MONITOR'],
  [/^(?=.*holter).*(extended|\b([3-9]|\d\d)[ -]?d(ays?)?\b|\b72 ?h)/is, 'HOLTEREXTENDED'],
  [/^(?=.*holter).*\b48/is, 'HOLTERFORTYEIGHTHR'],
  [/holter/i, 'HOLTERTWENTYFOURHR'],
];

/** The type that one file suggests for its study. */
export function suggestStudyType(dataset: DicomDataset): StudyType {
  const description = DESCRIPTIONS.map((keyword) => textOf(dataset, keyword) ?? '').join('\n');
  const modality = textOf(dataset, 'Modality');
  if (modality === 'CT') {
    const isAngiogram = /angio|\bc?cta\b|\bctca\b/i.test(description);
    return !isAngiogram && /calci|scor|\bcacs?\b|\bctcs\b/i.test(description) ? 'CTCS' : 'CTCA';
  }
  const monitor = modality === 'US' ? undefined : MONITORS.find(([words]) => words.test(description));
  if (monitor) return monitor[1];
  if (modality === 'ECG') return 'EXERCISE_STRESS_ECG';
  const stageName = readStressTags(dataset).stageName ?? '';
  if (/dobut|\bdse\b/i.test(`${description}\n${stageName}`)) return 'DOBUTAMINE_STRESS_ECHO';
  if (
    isStaged(dataset) ||
    STRESS_STAGE_NAME.test(stageName) ||
    /\bstress|\bexercise[ _]echo|\btreadmill/i.test(description)
  ) {
    return 'STRESS_ECHO';
  }
  if (/trans[- ]?o?esoph|\bt[eo]e\b/i.test(description)) return 'TRANSOESOPHAGEAL_ECHO';
  return (isChild(dataset) ?? /pa?ediatric|neonat/i.test(description)) ? 'PAEDIATRIC_ECHO' : 'ECHO';
}

function isStaged(dataset: DicomDataset): boolean {
  return (
    Math.max(numberOf(dataset, 'NumberOfStages') ?? 0, numberOf(dataset, 'StageNumber') ?? 0) > 1 ||
    textOf(dataset, 'PerformedProtocolType') === 'STAGED' ||
    itemsOf(dataset, 'StageCodeSequence').some((code) => STRESS_STAGE_CODES.includes(textOf(code, 'CodeValue') ?? ''))
  );
}

/** Null where the file does not tell the age. */
function isChild(dataset: DicomDataset): boolean | null {
  const born = parseDate(textOf(dataset, 'PatientBirthDate'));
  const examined = parseDate(textOf(dataset, 'StudyDate'));
  if (born && examined) return ageInYears(born, examined) < ADULT_AGE;
  const [, count, unit] = /^(\d{3})([DWMY])$/.exec(textOf(dataset, 'PatientAge') ?? '') ?? [];
  if (!Number(count)) return null;
  return Number(count) < (unit === 'Y' ? ADULT_AGE : unit === 'M' ? ADULT_AGE * 12 : Infinity);
}

const LEAST_SPECIFIC_FIRST: StudyType[] = [
  'EXERCISE_STRESS_ECG',
  'ECHO',
  ...MONITORS.map(([, type]) => type).toReversed(),
  'PAEDIATRIC_ECHO',
  'TRANSOESOPHAGEAL_ECHO',
  'STRESS_ECHO',
  'DOBUTAMINE_STRESS_ECHO',
  'CTCS',
  'CTCA',
];

/** A stress study often opens with ordinary images, and an angiogram with a calcium score, so later files can tell more. */
export function mostSpecificType(first: StudyType, ...others: StudyType[]): StudyType {
  const rank = (type: StudyType): number => LEAST_SPECIFIC_FIRST.indexOf(type);
  return others.reduce((best, type) => (rank(type) > rank(best) ? type : best), first);
}

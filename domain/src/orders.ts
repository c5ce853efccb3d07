import { clinicalAreaOf } from './delivery.ts';
import type { StudyType } from './entities/choices.ts';

/** The first that fits decides, so the particular come before the general. */
const WORDS: [RegExp, StudyType][] = [
  [/dobut|\bdse\b/i, 'DOBUTAMINE_STRESS_ECHO'],
  [/trans[- ]?o?esoph|\bt[eo]e\b/i, 'TRANSOESOPHAGEAL_ECHO'],
  [/(stress|exercise).*echo|echo.*(stress|exercise)|\bese\b/i, 'STRESS_ECHO'],
  [/(pa?ediatric|neonat).*echo|echo.*(pa?ediatric|neonat)/i, 'PAEDIATRIC_ECHO'],
  [/echo|\btte\b/i, 'ECHO'],
  [/\bctca\b|\bccta\b|\bct\b.*coronary angio|coronary ct/i, 'CTCA'],
  [/calcium scor|\bctcs\b|\bcacs\b/i, 'CTCS'],
  [/(ambulatory|24 ?h).*(\bbp\b|pressure)|\babpm?\b/i, 'AMBULATORY_BP'],
  [/event (monitor|record)/i, 'EVENT_MONITOR'],
  [/^(?=.*holter).*48/i, 'HOLTERFORTYEIGHTHR'],
  [/^(?=.*holter).*(extended|72|\b([3-9]|\d\d)[ -]?day)/i, 'HOLTEREXTENDED'],
  [/holter/i, 'HOLTERTWENTYFOURHR'],
  [/(stress|exercise) (ecg|test)|\best\b/i, 'EXERCISE_STRESS_ECG'],
];

export function studyTypeNamed(words: string): StudyType | null {
  return WORDS.find(([pattern]) => pattern.test(words))?.[1] ?? null;
}

/** DICOM's modality for each of HL7's diagnostic sections. */
export const MODALITIES: Record<string, string> = { CUS: 'US', US: 'US', CT: 'CT', EC: 'ECG', ECG: 'ECG' };

export const modalityOf = (studyType: StudyType): string => MODALITIES[clinicalAreaOf(studyType)] as string;

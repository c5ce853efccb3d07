import { keysOf, type StudyType } from './entities/choices.ts';

export const SESSION_TYPES = { SCANNING: 'Scanning', DAILY_DUTIES: 'Daily Duties' };
export const SESSION_PERIODS = { AM: 'Morning', PM: 'Afternoon', FULL_DAY: 'Full Day' };

/** Each count's heading in a table. Its field has the full label. */
export const COUNT_HEADINGS = {
  countEchos: 'OP TTX',
  countIpEchos: 'IP TTX',
  countStressEchos: 'OP ESE',
  countIpStressEchos: 'IP ESE',
  countExerciseStress: 'OP EST',
  countIpExerciseStress: 'IP EST',
  countOpPaediatricEcho: 'OP PAED',
  countIpPaediatricEcho: 'IP PAED',
  countOpDobutamineStressEcho: 'OP DSE',
  countIpDobutamineStressEcho: 'IP DSE',
  countOp12LeadECG: 'OP ECG',
  countIp12LeadECG: 'IP ECG',
};
export type CountField = keyof typeof COUNT_HEADINGS;
export const COUNT_FIELDS: CountField[] = keysOf(COUNT_HEADINGS);

/** Each study type's counts. A study does not say whether its patient was admitted, so it starts as the first. */
export const COUNTED_AS: Partial<Record<StudyType, [outpatient: CountField, inpatient: CountField]>> = {
  ECHO: ['countEchos', 'countIpEchos'],
  STRESS_ECHO: ['countStressEchos', 'countIpStressEchos'],
  EXERCISE_STRESS_ECG: ['countExerciseStress', 'countIpExerciseStress'],
  PAEDIATRIC_ECHO: ['countOpPaediatricEcho', 'countIpPaediatricEcho'],
  DOBUTAMINE_STRESS_ECHO: ['countOpDobutamineStressEcho', 'countIpDobutamineStressEcho'],
};

/** A 12-lead ECG is no study type, so it is always among them. */
export function countsOf(studyTypes: StudyType[]): CountField[] {
  return [...studyTypes.flatMap((type) => COUNTED_AS[type] ?? []), 'countOp12LeadECG', 'countIp12LeadECG'];
}

export const NO_TESTS = 'At least 1 test must be completed.';
export const NO_WORKLIST = 'At least 1 file must be uploaded';
export const NO_SUPERVISOR = 'Set a supervisor';
export const ANOTHER_OPEN = 'Close open sessions while another session is open';

/** What the form that ends a session needs to know. */
export interface SessionContext {
  isTrainee: boolean;
  supervisors: { id: string; name: string }[];
  /** The counts of the tests that the site offers and the user performs. */
  offered: CountField[];
  /** From the studies of the session's site, day and period. */
  suggested: Partial<Record<CountField, number>>;
  /** Only the studies that name the user were counted, as there are some. */
  onlyOwn: boolean;
}

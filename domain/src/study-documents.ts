import type { StudyType } from './entities/choices.ts';
import { isHolterLike } from './holter/status.ts';
import { overLimit } from './sizes.ts';

export const DOCUMENT_TYPES = {
  HOLTER_ECG: '12 Lead ECG',
  STRESS_ECG_REPORT: 'Stress ECG',
  HOLTER_REFERRAL: 'Referral',
  ECHO_REFERRAL: 'Echo Referral',
  HOLTER_DIARY: 'Diary',
  HOLTER_REPORT: 'Test Data',
};
/** As a kind of file, away from its study's slots. */
export const DOCUMENT_KINDS: Record<DocumentType, string> = {
  HOLTER_ECG: 'Holter ECG',
  STRESS_ECG_REPORT: 'Stress ECG Report',
  HOLTER_REFERRAL: 'Holter Referral',
  ECHO_REFERRAL: 'Echo Referral',
  HOLTER_DIARY: 'Holter Diary',
  HOLTER_REPORT: 'Holter Report',
};
export type DocumentType = keyof typeof DOCUMENT_TYPES;
/** Test data changes a report's status, so it has a call of its own. */
export type Slot = Exclude<DocumentType, 'HOLTER_REPORT'>;

export const LARGEST_DOCUMENT_BYTES = 200_000_000;
export const DOCUMENT_TOO_LARGE = overLimit(LARGEST_DOCUMENT_BYTES);
/** For a file chooser. The server judges by content. */
export const DOCUMENT_ENDINGS = '.pdf,.png,.jpg,.jpeg,.bmp,.gif,.webp';

/** The study's field that says whether it has such a file, so that a list never has to look. */
export const DOCUMENT_FLAGS = {
  HOLTER_ECG: 'ecgExist',
  STRESS_ECG_REPORT: 'stressEcgExist',
  HOLTER_REFERRAL: 'referralExist',
  ECHO_REFERRAL: 'echoReferralExist',
  HOLTER_DIARY: 'diaryExist',
  HOLTER_REPORT: 'testDataExist',
} as const;
export type DocumentFlags = Record<(typeof DOCUMENT_FLAGS)[DocumentType], boolean>;

export const isDocumentType = (fileType: string): fileType is DocumentType => Object.hasOwn(DOCUMENT_TYPES, fileType);

interface Slots {
  offered: Slot[];
  /** Those without which the study's documents are incomplete. */
  needed: Slot[];
}

const ECHO: Slots = { offered: ['HOLTER_ECG', 'ECHO_REFERRAL'], needed: ['ECHO_REFERRAL'] };
const STRESS: Slots = { offered: ['HOLTER_ECG', 'STRESS_ECG_REPORT', 'ECHO_REFERRAL'], needed: ['ECHO_REFERRAL'] };
const all = (...slots: Slot[]): Slots => ({ offered: slots, needed: slots });
const MONITOR = all('HOLTER_ECG', 'HOLTER_REFERRAL', 'HOLTER_DIARY');

export const SLOTS: Record<StudyType, Slots> = {
  ECHO,
  TRANSOESOPHAGEAL_ECHO: ECHO,
  PAEDIATRIC_ECHO: ECHO,
  STRESS_ECHO: STRESS,
  DOBUTAMINE_STRESS_ECHO: STRESS,
  HOLTERTWENTYFOURHR: MONITOR,
  HOLTERFORTYEIGHTHR: MONITOR,
  HOLTEREXTENDED: MONITOR,
  AMBULATORY_BP: MONITOR,
  EVENT_MONITOR: MONITOR,
  EXERCISE_STRESS_ECG: all('HOLTER_ECG', 'HOLTER_REFERRAL'),
  CTCA: all('ECHO_REFERRAL'),
  CTCS: all('ECHO_REFERRAL'),
};

/** Its slots, and on the Holter page its test data. */
export const documentTypesOf = (studyType: StudyType): DocumentType[] => [
  ...(isHolterLike(studyType) ? (['HOLTER_REPORT'] as const) : []),
  ...SLOTS[studyType].offered,
];

const REFERRALS: DocumentType[] = ['HOLTER_REFERRAL', 'ECHO_REFERRAL'];

/** Where a study keeps such a document, if anywhere. A referral has one name on the Holter page and another elsewhere. */
export function slotFor(type: DocumentType, studyType: StudyType): DocumentType | undefined {
  return documentTypesOf(studyType).find((slot) => (REFERRALS.includes(type) ? REFERRALS : [type]).includes(slot));
}

/** Empty when the study's documents are complete. */
export function missingDocuments(study: DocumentFlags & { studyType: StudyType }): Slot[] {
  return SLOTS[study.studyType].needed.filter((slot) => !study[DOCUMENT_FLAGS[slot]]);
}

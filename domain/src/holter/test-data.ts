import type { ReportStatus } from '../entities/choices.ts';
import { mentions, wordsOf } from '../mentions.ts';

/** The recorder's own PDF, which follows the report's pages. */
export interface TestData {
  studyFileId: string;
  hash: string;
  pageCount: number;
  /** Why a message goes without it. Known only once the PDF has been made. */
  leftOut?: 'size' | 'format';
}

/** What a Holter-like report is written from, besides what is typed into it. */
export interface HolterContext {
  hasTestData: boolean;
  /** The test data has text, and neither the patient's surname nor their id is in it. */
  namesSomeoneElse: boolean;
  /** The study's date at its site. */
  day: string;
}

export const TEST_DATA_STATUSES = {
  AWAITING_CARDIOLOGIST_CONFIRMATION: 'Upload Initial Test Data PDF',
  CONFIRMED_HOLTER: 'Upload Amended Test Data PDF',
};

export interface TestDataAnswer {
  studyFileId: string;
  reportStatus: ReportStatus;
  /** What the uploader should know: why the report still awaits confirmation, or that the file may be another patient's. */
  notice: string | null;
}

export const NOT_THIS_PATIENT = 'The first pages of the test data give neither this patient’s surname nor their ID.';

/** A scan has no text, and so names nobody. */
export function namesSomeoneElse(
  text: string,
  patient: { lastName: string | null; name: string; patientId: string },
): boolean {
  const marks = [patient.lastName ?? patient.name, patient.patientId];
  return wordsOf(text).length > 0 && !marks.some((mark) => mentions(text, mark));
}

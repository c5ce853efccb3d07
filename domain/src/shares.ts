import { TZDate } from '@date-fns/tz';
import type { StudyType } from './entities/choices.ts';

export const AGREEMENT_PATH = '/ConfidentialityAgreement.pdf';
export const SHORTEST_PASSCODE = 6;
export const PASSCODE_TOO_SHORT = `A passcode has at least ${SHORTEST_PASSCODE} characters`;
export const EXPIRY_NOT_FUTURE = 'Expiry must be a future date';
export const AGREEMENT_REQUIRED = 'Confidentiality agreement is required';
export const TERMS_NOT_ACCEPTED = 'You must accept the terms and conditions to continue.';

/** Three months on. A month that is too short ends it on its last day. */
export function defaultExpiry(now: string): string {
  const expiry = new TZDate(now, 'UTC');
  const day = expiry.getDate();
  expiry.setMonth(expiry.getMonth() + 3);
  if (expiry.getDate() !== day) expiry.setDate(0);
  return new Date(expiry.getTime()).toISOString();
}

/** What a key tells before its terms are accepted: nothing of the patient. */
export interface LinkState {
  studyId: string;
  expiryDate: string;
  revoked: boolean;
  hasPasscode: boolean;
}

/** The heading of the shared page. */
export interface SharedStudy {
  patientName: string;
  patientId: string;
  dob: string | null;
  studyType: StudyType;
  studyDate: string;
  siteName: string;
  timeZone: string;
  /** A signed report is withheld while it needs an amendment. */
  report: 'SIGNED' | 'UNSIGNED' | 'WITHHELD';
}

import type { StudyType } from './entities/choices.ts';

/** What the New Patient and New Study forms say of a field that is left blank. */
export const REQUIRED = {
  firstName: 'First name is required.',
  lastName: 'Last name is required.',
  patientId: 'Patient ID is required',
  dob: 'D.O.B is required',
  gender: 'Gender is required',
  siteId: 'Site is required',
  studyType: 'Study Type is required',
  referrerPrefix: 'Referring doctor prefix is required',
  referrerFirstName: 'Referring doctor first name is required',
  referrerLastName: 'Referring doctor last name is required',
  clinicalDetails: 'Clinical Details are required',
};

export const NOT_A_DAY = 'Type a real date as dd/mm/yyyy';

export const NEW_PATIENT_TYPES: readonly StudyType[] = [
  'HOLTERTWENTYFOURHR',
  'HOLTERFORTYEIGHTHR',
  'HOLTEREXTENDED',
  'AMBULATORY_BP',
  'EVENT_MONITOR',
];

/** The cart makes these when it sends their images. Only a super admin registers one by hand. */
export const CART_TYPES: readonly StudyType[] = ['ECHO', 'STRESS_ECHO'];

export function birthDateProblem(dob: string, today: string): string | undefined {
  if (dob > today) return 'D.O.B cannot be in the future';
  return dob < '1900' ? 'D.O.B cannot be before 1900' : undefined;
}

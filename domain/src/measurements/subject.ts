import { ADULT_AGE, ageInYears } from '../dates.ts';
import type { Gender } from '../entities/choices.ts';

/** What formulas and ranges need to know of the patient. */
export interface Subject {
  gender: Gender;
  /** Completed years on the day of the study, or null without a birth date. */
  age: number | null;
}

/** Both dates are plain, as in `1970-12-31`. */
export function ageOn(day: string, dob: string | null): number | null {
  return dob && dob <= day ? ageInYears(dob, day) : null;
}

export function isChild({ age }: Subject): boolean {
  return age !== null && age < ADULT_AGE;
}

export const isAdult = (subject: Subject): boolean => subject.age !== null && !isChild(subject);

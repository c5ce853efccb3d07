import type { Problem } from './contradictions.ts';
import type { DoctorName } from './document.ts';

export const REFERRER_MISSING = 'Referring doctor must be populated';

/** What a signature needs beyond the report's own content. */
export function missingDetails(referrer: DoctorName | null, dob: string | null): Problem[] {
  return [
    ...(referrer?.firstName && referrer.lastName ? [] : [{ field: 'referrer', message: 'Enter a referring doctor' }]),
    ...(dob ? [] : [{ field: 'dob', message: 'Enter the date of birth' }]),
  ];
}

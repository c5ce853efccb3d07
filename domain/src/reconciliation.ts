import type { Row } from './entities/model/entity.ts';
import type { Arrival } from './entities/files.ts';
import type { Patient } from './entities/studies.ts';

/** Held files that one decision settles, described by the first of them. */
export type HeldCase = Omit<Row<typeof Arrival>, 'storeKey' | 'holdKey'> & { fileCount: number };

export const AGREEMENTS = { study: 'has this study', patientId: 'same id', name: 'same name', dob: 'same birth date' };
export type Agreement = keyof typeof AGREEMENTS;

export interface LikelyMatch {
  patient: Row<typeof Patient>;
  agrees: Agreement[];
}

export interface Reconciled {
  filed: number;
  /** The study had the same picture already, under another header. */
  repeats: number;
  /** Still in doubt, for another reason. */
  held: number;
}

import type { HoldReason } from './arrivals/holds.ts';

/** A study that the PACS holds under a patient's id. */
export interface PacsStudy {
  studyInstanceUid: string;
  /** As the PACS gives it, with no zone. */
  day: string | null;
  description: string | null;
  accessionNumber: string | null;
  modalities: string[];
  fileCount: number | null;
  patientName: string | null;
  dob: string | null;
  /** Why its files would wait in reconciliation. */
  conflict: HoldReason | null;
  /** Where it is already here. */
  studyId: string | null;
  filesHere: number;
  /** Waiting in reconciliation. */
  filesHeld: number;
}

export interface FetchedStudy {
  studyId: string | null;
  filed: number;
  held: number;
}

const READ_HERE = ['US', 'CT', 'ECG'];

/** Any other would be filed as an echo. */
export const isReadHere = ({ modalities }: PacsStudy): boolean =>
  modalities.length === 0 || modalities.some((modality) => READ_HERE.includes(modality));

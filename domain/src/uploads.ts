import type { SentPatient } from './arrivals/file-header.ts';

export const UPLOAD_LIMITS = {
  partBytes: 5_242_880,
  fileBytes: 4 * 1024 ** 3,
  /** Of one zip. */
  unpackedBytes: 20 * 1024 ** 3,
  entries: 20_000,
};

export const TOO_LARGE = 'It is larger than the limit of 4 GB.';

export const UPLOAD_OUTCOMES = {
  FILED: 'Uploaded',
  DUPLICATE: 'Duplicate',
  HELD: 'Held',
  SKIPPED: 'Skipped',
  REFUSED: 'Refused',
};
export type UploadOutcome = keyof typeof UPLOAD_OUTCOMES;

/** What became of one file. */
export interface UploadLine {
  name: string;
  outcome: UploadOutcome;
  message: string;
  studyId?: string;
}

export interface UploadStart {
  uploadId: string;
  fileKey: string;
  /** Those that an earlier attempt left. */
  partETags: PartETag[];
}

export interface PartETag {
  ETag: string;
  PartNumber: number;
}

/** What a file's first bytes tell, before it is uploaded. */
export type Preview = { digest: string } & (
  | { kind: 'ZIP' }
  | { kind: 'UNUSABLE'; outcome: 'SKIPPED' | 'REFUSED'; message: string }
  | {
      kind: 'DICOM';
      patient: SentPatient;
      studyInstanceUid: string;
      sopInstanceUid: string;
      studyDay: string | null;
      modality: string | null;
    }
);

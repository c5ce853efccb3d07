import type { Row } from './entities/model/entity.ts';
import type { Study } from './entities/studies.ts';

type Signable = Pick<Row<typeof Study>, 'reportingDoctorId' | 'amending'>;

/** Its report is signed, and no amendment is open. */
export const isSealed = ({ reportingDoctorId, amending }: Signable): boolean => reportingDoctorId !== null && !amending;

/** A recorder may be worn for a month after its patient's 12-lead, and its test data comes later still. */
export const JOIN_DAYS = 45;

type Counted = Pick<Row<typeof Study>, 'studyInstanceUID' | 'studyFilesCount' | 'imageCount' | 'ecgId'>;

/** It is unsigned, and came as DICOM with neither images nor a recording. */
export const isLoose = (study: Counted & Signable): boolean =>
  study.studyInstanceUID !== null &&
  study.studyFilesCount > 0 &&
  study.imageCount === 0 &&
  !study.ecgId &&
  !study.reportingDoctorId;

export const SEALED_SOURCE =
  'This study’s report is signed. Its doctor must open an amendment before images can leave it.';
export const SEALED_DESTINATION =
  'The destination’s report is signed. Its doctor must open an amendment before measurements can join it.';

export interface Regrouped {
  destinationStudyId: string;
  fileCount: number;
}

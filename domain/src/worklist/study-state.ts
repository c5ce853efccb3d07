import { counted } from '../counts.ts';
import { PROCEDURE_STATUSES, type DeliveryStatus, type StudyType } from '../entities/choices.ts';
import type { Row } from '../entities/model/entity.ts';
import type { Study } from '../entities/studies.ts';
import { isConfirmed, isHolterLike } from '../holter/status.ts';

type Facts<Key extends keyof Row<typeof Study>> = Pick<Row<typeof Study>, Key>;

/** Types of one family share a kind of report, so a study can change between them. */
export function familyOf(studyType: StudyType): 'HOLTER' | 'CT' | 'ECHO' {
  return isHolterLike(studyType) ? 'HOLTER' : studyType.startsWith('CT') ? 'CT' : 'ECHO';
}

type Reporting = Facts<'reportStatus' | 'comparisonOnly'>;

export const isForComparison = ({ comparisonOnly, reportStatus }: Reporting): boolean =>
  comparisonOnly && reportStatus.startsWith('NOT_REPORTED');

export const awaitsReport = (study: Reporting): boolean => !isConfirmed(study.reportStatus) && !isForComparison(study);

/** A report that was marked as sent by hand is sent, whatever became of its messages. */
export function distribution(study: Facts<'distributed' | 'deliveryStatus'>): DeliveryStatus | null {
  return study.distributed ? 'DELIVERED' : study.deliveryStatus;
}

export function procedureLabel(
  study: Facts<'studyType' | 'procedureStatus' | 'reportStatus' | 'imageCount' | 'testDataExist'>,
): string {
  const { studyType, procedureStatus, reportStatus, imageCount, testDataExist } = study;
  if (!isHolterLike(studyType)) {
    return imageCount === 0 ? 'No Images Uploaded' : counted(imageCount, 'image');
  }
  if (testDataExist || isConfirmed(reportStatus)) return PROCEDURE_STATUSES.ANALYSED;
  const needsAttention = procedureStatus === 'DEVICE_ON_PATIENT' || procedureStatus === 'ERROR_PROCESSING_DATA';
  return needsAttention ? PROCEDURE_STATUSES[procedureStatus] : 'Awaiting Analysis';
}

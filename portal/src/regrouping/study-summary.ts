import { counted } from '@chordae/domain/counts.ts';
import { formatDateTime } from '@chordae/domain/dates.ts';
import { REPORT_STATUSES, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';

/** Enough to tell one patient's studies of one day apart. */
export function summarise(study: Row<typeof Study>, timeZone: string): string {
  const { studyType, studyDate, imageCount, reportStatus, accessionNumber } = study;
  const parts = [
    formatDateTime(studyDate, timeZone),
    STUDY_TYPES[studyType],
    counted(imageCount, 'image'),
    REPORT_STATUSES[reportStatus],
    accessionNumber,
  ];
  return parts.filter(Boolean).join(' · ');
}

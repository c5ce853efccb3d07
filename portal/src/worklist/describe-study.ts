import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';

export const studyDay = ({ studyDate, patient }: StudyRecord): string =>
  formatDate(localDate(studyDate, patient.site.timeZone));

export const describePatient = (patient: Row<typeof Patient>): string =>
  `${formatPatientName(patient)} (${patient.patientId})`;

/** `CITIZEN, Jane (AB100) · Echo · 02/03/2026`: how a dialog says which study it is about. */
export function describeStudy(study: StudyRecord): string {
  const { patient, studyType } = study;
  return `${describePatient(patient)} · ${STUDY_TYPES[studyType]} · ${studyDay(study)}`;
}

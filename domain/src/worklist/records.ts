import type { Presented, Row } from '../entities/model/entity.ts';
import type { Patient, Study } from '../entities/studies.ts';

interface SiteSummary {
  id: string;
  siteName: string;
  timeZone: string;
  hl7MessagingEnabled: boolean;
  archiveId: string | null;
  ahiDatastoreId: string | null;
  measurementServiceId: string | null;
}

/** A study as `study_list` and `GET /api/entity/StudyEntity/{id}` answer it. */
export type StudyRecord = Presented<typeof Study> & { patient: Row<typeof Patient> & { site: SiteSummary } };

export type ListedStudy = StudyRecord & { reportingDoctorName: string | null; failedInPacs: boolean };

export const STUDY_ORDERS = [
  'patientName',
  'patientId',
  'siteName',
  'dob',
  'studyDate',
  'studyType',
  'procedureStatus',
  'reportStatus',
  'urgent',
  'assignedDoctor',
  'distributed',
] as const;
export type StudyOrder = (typeof STUDY_ORDERS)[number];

export interface AssignableDoctor {
  id: string;
  name: string;
  /** The name, with what tells it from another doctor's of the same name. */
  label: string;
  siteIds: string[];
}

/** In the Assigned Doctor filter. */
export const UNASSIGNED = 'none';

export const QUEUES = {
  mine: 'Mine',
  unreported: 'Unreported',
  urgent: 'Urgent',
  overdue: 'Overdue',
  failed: 'Failed Deliveries',
  amend: 'Needs Amendment',
};
export type Queue = keyof typeof QUEUES;

/** A patient as `patient_list` answers it. */
export type PatientRecord = Presented<typeof Patient> & { studiesCount: number; lastExamination: string | null };

export const PATIENT_ORDERS = [
  'created',
  'name',
  'patientId',
  'dob',
  'gender',
  'lastExamination',
  'studiesCount',
] as const;
export type PatientOrder = (typeof PATIENT_ORDERS)[number];

/** A deleted patient, or one deleted study of theirs. */
export interface DeletedRecord {
  id: string;
  deletedAt: string;
  patient: Row<typeof Patient>;
  study?: Pick<Row<typeof Study>, 'studyType' | 'studyDate' | 'reportStatus'>;
}

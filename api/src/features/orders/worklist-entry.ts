import type { NameParts } from '@chordae/domain/arrivals/person-name.ts';
import { zonedIso } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { datasetOf } from '@chordae/domain/images/dataset.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import { part10File, UTF_8 } from '../../adapters/dicom/write.ts';
import { SEX_CODES, toPersonName } from '../dicom-web/headers.ts';

export interface Booking {
  id: string;
  siteId: string;
  patientId: string;
  studyInstanceUid: string;
  accessionNumber: string | null;
  placerNumber?: string;
  description: string | null;
  modality: string;
  scheduledAt: string;
  urgent: boolean;
  referrer?: DoctorName | null;
}

const WORKLIST_FIND = '1.2.840.10008.5.1.4.31';

/** A backslash would divide the value in two. */
const oneValue = (text: string | null | undefined, length: number): string | undefined =>
  text?.replaceAll(/[\\\p{Cc}]/gu, ' ').slice(0, length);

export function worklistFile(
  booking: Booking,
  patient: Row<typeof Patient>,
  site: Pick<Row<typeof Site>, 'id' | 'timeZone' | 'aETitle'>,
): Buffer {
  const start = zonedIso(booking.scheduledAt, site.timeZone).replaceAll(/\D/g, '');
  const stepId = booking.id.slice(-12).toUpperCase();
  const description = oneValue(booking.description, 64);
  const referrer = booking.referrer && toPersonName({ ...booking.referrer, middleName: null } satisfies NameParts);
  const step = datasetOf({
    Modality: ['CS', booking.modality],
    ScheduledStationAETitle: ['AE', site.aETitle],
    ScheduledProcedureStepStartDate: ['DA', start.slice(0, 8)],
    ScheduledProcedureStepStartTime: ['TM', start.slice(8, 14)],
    ScheduledProcedureStepDescription: ['LO', description],
    ScheduledProcedureStepID: ['SH', stepId],
  });
  const entry = datasetOf({
    AccessionNumber: ['SH', oneValue(booking.accessionNumber, 16)],
    ReferringPhysicianName: ['PN', referrer],
    PatientName: ['PN', toPersonName({ ...patient, lastName: patient.lastName ?? patient.name })],
    PatientID: ['LO', patient.patientId],
    // orthanc-config/worklist.lua makes every query match on this.
    IssuerOfPatientID: ['LO', site.id],
    PatientBirthDate: ['DA', patient.dob?.replaceAll('-', '')],
    PatientSex: ['CS', SEX_CODES[patient.gender]],
    StudyInstanceUID: ['UI', booking.studyInstanceUid],
    RequestingPhysician: ['PN', referrer],
    RequestedProcedureDescription: ['LO', description],
    ScheduledProcedureStepSequence: ['SQ', step],
    RequestedProcedureID: ['SH', stepId],
    RequestedProcedurePriority: ['SH', booking.urgent ? 'HIGH' : 'ROUTINE'],
    PlacerOrderNumberImagingServiceRequest: ['LO', oneValue(booking.placerNumber, 64)],
  });
  const names = {
    sopClassUid: WORKLIST_FIND,
    sopInstanceUid: uidFrom('worklist', booking.id),
    transferSyntax: EXPLICIT_LITTLE_ENDIAN,
  };
  return part10File(names, { ...UTF_8, ...entry });
}

import { zonedIso } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import type { Attributes } from '@chordae/domain/measurements/sr/export.ts';
import type { PersonName, ReportDocument } from '@chordae/domain/reports/document.ts';
import { fromKeywords } from '../../adapters/dicom/keywords.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import { part10File, UTF_8 } from '../../adapters/dicom/write.ts';
import { SEX_CODES, toPersonName } from '../dicom-web/headers.ts';
import { plannedUid } from '../orders/bookings.ts';

export interface Identity {
  study: Pick<Row<typeof Study>, 'id' | 'studyInstanceUID' | 'studyDate' | 'accessionNumber'>;
  patient: ReportDocument['patient'];
  referrer?: PersonName | null;
  timeZone: string;
  sopInstanceUid: string;
  madeAt: string;
}

/** On the site's clock, to the second. */
export const dateTimeOf = (instant: string, timeZone: string): string =>
  zonedIso(instant, timeZone).replaceAll(/\D/g, '').slice(0, 14);

/** A file of our own making in a study, as the one instance of a new series. */
export function instanceFile(identity: Identity, own: Attributes & { SOPClassUID: string }): Buffer {
  const { study, patient, referrer, timeZone, sopInstanceUid, madeAt } = identity;
  const [started, made] = [dateTimeOf(study.studyDate, timeZone), dateTimeOf(madeAt, timeZone)];
  const lastName = patient.lastName ?? (patient.firstName ? null : patient.name);
  const dataset = fromKeywords({
    SOPInstanceUID: sopInstanceUid,
    PatientName: toPersonName({ middleName: null, ...patient, lastName }),
    PatientID: patient.patientId,
    PatientBirthDate: patient.dob?.replaceAll('-', ''),
    PatientSex: SEX_CODES[patient.gender],
    StudyInstanceUID: plannedUid(study),
    StudyDate: started.slice(0, 8),
    StudyTime: started.slice(8),
    StudyID: null,
    AccessionNumber: study.accessionNumber,
    ReferringPhysicianName: referrer && toPersonName({ ...referrer, middleName: null }),
    Manufacturer: 'Chordae',
    SeriesInstanceUID: uidFrom('series', sopInstanceUid),
    InstanceNumber: 1,
    ContentDate: made.slice(0, 8),
    ContentTime: made.slice(8),
    ...own,
  });
  const names = { sopClassUid: own.SOPClassUID, sopInstanceUid, transferSyntax: EXPLICIT_LITTLE_ENDIAN };
  return part10File(names, { ...UTF_8, ...dataset });
}

import { ECHO_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { PacsContent } from '@chordae/domain/entities/pacs.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import type { MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { reportContent, type Attributes } from '@chordae/domain/measurements/sr/export.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import type { Platform } from '../../platform/feature.ts';
import type { SignedVersion } from '../delivery/signed-version.ts';
import { toPersonName } from '../dicom-web/headers.ts';
import { signedDocuments } from '../documents/signed-documents.ts';
import { dateTimeOf, instanceFile } from '../downloads/instance-file.ts';
import { reportFile } from '../measurements/report-file.ts';

export type SignedContent = Exclude<PacsContent, 'IMAGES'>;

const ENCAPSULATED_PDF = '1.2.840.10008.5.1.4.1.1.104.1';

export const signedUid = (reportId: string, content: SignedContent): string => uidFrom(content, reportId);

export const hasMeasurementReport = ({ study, measurements }: ReportDocument): boolean =>
  ECHO_TYPES.includes(study.studyType) && measurements.length > 0;

/** A PACS shows every version side by side, so each says which it is. */
function versionLabel({ signature, addenda }: ReportDocument): string {
  if (addenda.length > 0) return ` (addendum ${addenda.length})`;
  return signature?.amendmentReason ? ' (amended)' : '';
}

function verification({ signature, site }: ReportDocument): Attributes {
  const { doctor, signedAt } = signature!;
  const observer = {
    VerifyingObserverName: toPersonName({ ...doctor, middleName: null, lastName: doctor.lastName ?? doctor.name }),
    VerifyingObserverIdentificationCodeSequence: [],
    VerifyingOrganization: site.name,
    VerificationDateTime: dateTimeOf(signedAt, site.timeZone),
  };
  return { VerificationFlag: 'VERIFIED', VerifyingObserverSequence: [observer] };
}

/** A signed version as a DICOM file in its study, from what was signed alone: the same bytes every time. */
export async function signedObject(
  platform: Platform,
  study: Row<typeof Study>,
  { id: reportId, created, signedDocument: document }: SignedVersion,
  content: SignedContent,
): Promise<Buffer> {
  const identity = {
    study: { ...document.study, studyInstanceUID: study.studyInstanceUID },
    patient: document.patient,
    referrer: document.referrer,
    timeZone: document.site.timeZone,
    sopInstanceUid: signedUid(reportId, content),
    madeAt: created,
  };
  const label = versionLabel(document);
  const InstitutionName = document.site.name;
  if (content === 'MEASUREMENTS') {
    const values = document.measurements.map(({ key, value, stage }) => ({ key: key as MeasurementKey, value, stage }));
    const SeriesDescription = `Signed measurements${label}`;
    return reportFile(identity, {
      InstitutionName,
      SeriesDescription,
      ...verification(document),
      ...reportContent(values),
    });
  }
  const { pdf } = await signedDocuments(platform, reportId);
  return instanceFile(identity, {
    SOPClassUID: ENCAPSULATED_PDF,
    Modality: 'DOC',
    ConversionType: 'WSD',
    InstitutionName,
    SeriesNumber: 901,
    SeriesDescription: `Signed report${label}`,
    AcquisitionDateTime: null,
    BurnedInAnnotation: 'YES',
    DocumentTitle: document.title + label,
    ConceptNameCodeSequence: [],
    VerificationFlag: 'VERIFIED',
    MIMETypeOfEncapsulatedDocument: 'application/pdf',
    EncapsulatedDocument: pdf,
    EncapsulatedDocumentLength: pdf.length,
  });
}

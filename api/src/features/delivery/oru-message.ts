import { localDate } from '@chordae/domain/dates.ts';
import { clinicalAreaOf } from '@chordae/domain/delivery.ts';
import type { Gender } from '@chordae/domain/entities/choices.ts';
import type { Delivery } from '@chordae/domain/entities/deliveries.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { HL7Provider } from '@chordae/domain/entities/hl7-providers.ts';
import type { Order } from '@chordae/domain/entities/orders.ts';
import type { DoctorName, ReportDocument } from '@chordae/domain/reports/document.ts';
import { components, escapeText, segment, subcomponents, timestamp } from './hl7-text.ts';
import { atomicObservation, pdfDisplay, textDisplay } from './observations.ts';

export interface OruContent {
  delivery: Row<typeof Delivery>;
  provider: Row<typeof HL7Provider>;
  document: ReportDocument;
  text: string;
  pdf: Buffer;
  order?: Row<typeof Order>;
  /** The site's name at its carrier, as components with ^ between. */
  moSiteHD?: string | null;
}

const SEXES: Record<Gender, string> = { MALE: 'M', FEMALE: 'F', OTHER: 'O', NA: 'U' };

const plainDate = (date: string | null | undefined): string => date?.replaceAll('-', '') ?? '';

function observationsOf({ delivery, provider, document, text, pdf }: OruContent): Record<number, string>[] {
  if (delivery.withdrawalReason)
    return [
      { ...textDisplay(`This report has been withdrawn. Do not use it.\n${delivery.withdrawalReason}`), 11: 'D' },
    ];
  const atomic = provider.atomicMeasurements ? document.measurements.map(atomicObservation) : [];
  const status = delivery.correction ? 'C' : 'F';
  return [...atomic, textDisplay(text), pdfDisplay(pdf)].map((fields) => ({ ...fields, 11: status }));
}

function doctorField(doctor: DoctorName | null): string {
  if (!doctor) return '';
  const { providerNumber, lastName, firstName, middleName, suffix, prefix } = doctor;
  const issuer = providerNumber ? ['AUSHICPR', 'L', '', '', 'UPIN'] : [];
  return components(providerNumber, lastName, firstName, middleName, suffix, prefix, '', '', ...issuer);
}

/** A signed report for one recipient, as ORU^R01 by the Australian v2.4 profile. */
export function oruMessage(content: OruContent): string {
  const { delivery, provider, order } = content;
  const placerNumber = order ? components(order.placerNumber, ...order.placerAuthority) : '';
  const { details, siteId } = delivery;
  const { site, patient, study, referrer, copies, signature, title } = content.document;
  if (!signature) throw new Error('Only a signed report can be sent.');
  const at = (instant: string): string => timestamp(instant, site.timeZone);
  const status = delivery.withdrawalReason ? 'X' : delivery.correction ? 'C' : 'F';
  const isRedated = details.observationDate && details.observationDate !== localDate(study.studyDate, site.timeZone);
  // The same for every version, so that a correction replaces the report it corrects. A site's name can change.
  const reportIdentity = components(study.id, 'Chordae', siteId, 'GUID');
  const { lastName, firstName, middleName, suffix, prefix } = patient;
  const signer = signature.doctor;

  return [
    segment('MSH', {
      2: '^~\\&',
      3: 'Chordae',
      4: components(...(content.moSiteHD?.split('^') ?? [site.name, siteId, 'GUID'])),
      5: escapeText(provider.receivingApplication),
      6: components(...(provider.receivingFacility?.split('^') ?? [provider.name])),
      // Not the present time, so that a retry is the same message.
      7: at(delivery.created),
      9: 'ORU^R01^ORU_R01',
      10: delivery.controlId,
      11: 'P',
      12: '2.4^AUS&Australia&ISO3166_1^HL7AU-OO-201701&&L',
      15: 'AL',
      16: 'AL',
      17: 'AUS',
      19: 'en^English^ISO639',
    }),
    segment('PID', {
      1: '1',
      3: components(patient.patientId, '', '', site.name, 'MR'),
      5: components(lastName ?? (firstName ? '' : patient.name), firstName, middleName, suffix, prefix, '', 'L'),
      7: plainDate(patient.dob),
      8: SEXES[patient.gender],
    }),
    segment('PV1', { 1: '1', 2: 'O', 8: doctorField(referrer), 9: doctorField(delivery.recipient) }),
    segment('ORC', {
      1: 'RE',
      2: placerNumber,
      3: reportIdentity,
      5: delivery.withdrawalReason ? 'CA' : 'CM',
      12: doctorField(referrer),
    }),
    segment('OBR', {
      1: '1',
      2: placerNumber,
      3: reportIdentity,
      4: components(study.studyType, details.documentTitle ?? title, 'L'),
      7: isRedated ? plainDate(details.observationDate) : at(study.studyDate),
      16: doctorField(referrer),
      18: escapeText(study.accessionNumber),
      22: at(delivery.issuedAt),
      24: details.clinicalArea ?? clinicalAreaOf(study.studyType),
      25: status,
      27: components('', '', '', plainDate(details.requestDate), '', study.urgent ? 'S' : 'R'),
      28: copies.map(doctorField).join('~'),
      32: subcomponents(
        signer.providerNumber ?? details.fromProviderNo,
        signer.lastName ?? signer.name,
        signer.firstName,
      ),
    }),
    ...observationsOf(content).map((fields, index) => segment('OBX', { 1: String(index + 1), ...fields })),
    '',
  ].join('\r');
}

import { zonedIso } from '@chordae/domain/dates.ts';
import { clinicalAreaOf } from '@chordae/domain/delivery.ts';
import type { DoctorName, PersonName, ReportDocument } from '@chordae/domain/reports/document.ts';
import { reportFileName } from '@chordae/domain/reports/file-name.ts';
import type { DiagnosticReport, HumanName, Identifier, Patient, Practitioner } from '@medplum/fhirtypes';
import Handlebars from 'handlebars';
import type { SignedVersion } from '../delivery/signed-version.ts';
import { observationOf } from './observation.ts';

const GENDERS = { MALE: 'male', FEMALE: 'female', OTHER: 'other', NA: 'unknown' } as const;
const HL7_TABLE = 'http://terminology.hl7.org/CodeSystem/v2-';
const PROVIDER_NUMBERS = 'http://ns.electronichealth.net.au/id/medicare-provider-number';

/** FHIR allows no empty list or text. */
const listOf = (...items: (string | null | undefined)[]): string[] | undefined =>
  items.some(Boolean) ? items.flatMap((item) => item || []) : undefined;

function nameOf({ prefix, firstName, middleName, lastName, suffix, name }: PersonName & { name?: string }): HumanName {
  const family = lastName || undefined;
  return { text: name, family, given: listOf(firstName, middleName), prefix: listOf(prefix), suffix: listOf(suffix) };
}

/** Each site gives its own numbers. */
const sitesOwn = (siteId: string, kind: 'MR' | 'ACSN', value: string): Identifier => ({
  type: { coding: [{ system: `${HL7_TABLE}0203`, code: kind }] },
  system: identifierSystem(siteId, kind),
  value,
});

export const identifierSystem = (siteId: string, kind: 'MR' | 'ACSN'): string =>
  `urn:chordae:site:${siteId}:${kind === 'MR' ? 'patient' : 'accession'}`;

function patientOf(siteId: string, patient: ReportDocument['patient']): Patient {
  return {
    resourceType: 'Patient',
    id: 'patient',
    identifier: [sitesOwn(siteId, 'MR', patient.patientId)],
    name: [nameOf(patient)],
    gender: GENDERS[patient.gender],
    birthDate: patient.dob ?? undefined,
  };
}

function signerOf(doctor: DoctorName): Practitioner {
  const identifier = doctor.providerNumber ? [{ system: PROVIDER_NUMBERS, value: doctor.providerNumber }] : undefined;
  return { resourceType: 'Practitioner', id: 'signer', identifier, name: [nameOf(doctor)] };
}

/** A reader of the conclusion alone must not miss what was added to it. */
const conclusionOf = ({ conclusions, addenda }: ReportDocument): string | undefined =>
  [...conclusions, ...addenda.map(({ text }) => `Addendum: ${text}`)].join('\n') || undefined;

/** The schema's pattern for text, read as JavaScript, takes no white space but these four. */
const withPlainSpaces = (_key: string, value: unknown): unknown =>
  typeof value === 'string' ? value.replaceAll(/[^\S \t\r\n]|(?![\t\r\n])\p{Cc}/gu, ' ') : value;

/** A signed version, complete in itself. It has its study's id, so a later version takes its place. */
export function diagnosticReport(report: SignedVersion, text: string, base: string): DiagnosticReport {
  const { siteId, studyId, signedDocument: document } = report;
  const { site, study, addenda, title } = document;
  const { doctor, signedAt, amendmentReason } = document.signature!;
  const shared = {
    status: amendmentReason ? ('amended' as const) : ('final' as const),
    subject: { reference: '#patient' },
    effectiveDateTime: zonedIso(study.studyDate, site.timeZone),
    issued: addenda.at(-1)?.signedAt ?? signedAt,
  };
  const observations = document.measurements.map((each, index) => observationOf(each, `m${index + 1}`, shared));
  const resource: DiagnosticReport = {
    resourceType: 'DiagnosticReport',
    id: studyId,
    meta: { versionId: String(report.version), lastUpdated: report.created },
    text: {
      status: 'additional',
      div: `<div xmlns="http://www.w3.org/1999/xhtml"><pre>${Handlebars.escapeExpression(text)}</pre></div>`,
    },
    contained: [
      patientOf(siteId, document.patient),
      signerOf(doctor),
      { resourceType: 'Organization', id: 'site', name: site.name },
      ...observations,
    ],
    identifier: study.accessionNumber ? [sitesOwn(siteId, 'ACSN', study.accessionNumber)] : undefined,
    ...shared,
    ...(addenda.length > 0 && { status: 'appended' }),
    category: [{ coding: [{ system: `${HL7_TABLE}0074`, code: clinicalAreaOf(study.studyType) }] }],
    code: { coding: [{ system: 'urn:chordae:study-type', code: study.studyType }], text: title },
    performer: [{ reference: '#site' }],
    resultsInterpreter: [{ reference: '#signer' }],
    result: observations.length > 0 ? observations.map(({ id }) => ({ reference: `#${id}` })) : undefined,
    conclusion: conclusionOf(document),
    presentedForm: [
      { contentType: 'application/pdf', url: `${base}/Binary/${report.id}`, title: `${reportFileName(document)}.pdf` },
    ],
  };
  return JSON.parse(JSON.stringify(resource, withPlainSpaces));
}

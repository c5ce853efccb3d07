import { formatDate, localDate } from '../dates.ts';
import { STUDY_TYPES } from '../entities/choices.ts';
import type { ReportDocument } from './document.ts';

type Named = Pick<ReportDocument, 'patient' | 'study' | 'site' | 'signature'>;

const USUAL_FORMAT = '{patientId}_{firstName}_{lastName}_{dob}_{studyDate}';
const PARTS: Record<string, (document: Named) => string | null> = {
  patientId: ({ patient }) => patient.patientId,
  firstName: ({ patient }) => patient.firstName,
  lastName: ({ patient }) => patient.lastName,
  dob: ({ patient }) => patient.dob && formatDate(patient.dob),
  studyDate: ({ study, site }) => formatDate(localDate(study.studyDate, site.timeZone)),
  studyType: ({ study }) => STUDY_TYPES[study.studyType],
  accessionNumber: ({ study }) => study.accessionNumber,
};
const PLACEHOLDERS = Object.keys(PARTS).map((name) => `{${name}}`);

export const FILE_NAME_RULE = `Use letters, digits, _, - and ${PLACEHOLDERS.join(' ')}`;

export const isFileNameFormat = (format: string): boolean =>
  /^[\p{L}\p{N}_ -]*$/u.test(PLACEHOLDERS.reduce((rest, name) => rest.replaceAll(name, '_'), format));

/** By the site's format, with dates as ddMMyyyy and nothing that a file system minds. */
export function reportFileName(document: Named): string {
  const filled = (document.site.fileNameFormat ?? USUAL_FORMAT).replaceAll(/\{(\w+)\}/g, (_, name: string) =>
    (PARTS[name]?.(document) ?? '').replaceAll(/[^\p{L}\p{M}\p{N}-]/gu, ''),
  );
  const parts = filled.split('_').filter((part) => part.trim());
  return [parts.join('_') || 'Report', ...(document.signature ? [] : ['NOT-CONFIRMED'])].join('_');
}

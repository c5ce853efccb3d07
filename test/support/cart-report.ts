import { reportFile } from '@chordae/api/features/measurements/report-file.ts';
import { codeItem, containerItem, numberItem, type Attributes } from '@chordae/domain/measurements/sr/export.ts';
import { newUid } from './send-dicom.ts';

const code = (written: string) => {
  const [value = '', ...words] = written.split(' ');
  return { code: value, meaning: words.join(' ') || value };
};

/** Codes are written `scheme:value`, with their meaning after a space if it matters. */
export const says = (concept: string, value: string) => codeItem(code(concept), code(value));
export const num = (concept: string, value: number, unit: string, ...modifiers: Attributes[]) =>
  numberItem(code(concept), value, unit, modifiers);
export const box = (concept: string, ...items: Attributes[]) => containerItem(code(concept), items);
export const findings = (site: string, ...items: Attributes[]) =>
  box('DCM:121070', says('SRT:G-C0E3', site), box('DCM:125007', ...items));

/** A segment of TID 5204, with its motion and whatever else is said of it. */
export const wall = (segment: string, motion: string, ...more: Attributes[]) => ({
  ...says('LN:18179-2', segment),
  RelationshipType: 'CONTAINS',
  ContentSequence: [says('SRT:F-32050', motion), ...more],
});

export const LV = 'SRT:T-32600 Left Ventricle';
export const SELECTED = says('DCM:121404', 'DCM:121410');

const SOMEONE = {
  id: '01900000-0000-7000-8000-000000000000',
  studyDate: '2026-03-02T01:15:00Z',
  patient: { patientId: 'P1', lastName: 'Sample', firstName: 'Sam', gender: 'MALE', dob: '1960-05-17' },
};

/** A cart's report for a study as the API answers it. */
export function cartReport(items: Attributes[], study: any = SOMEONE, attributes: Attributes = {}) {
  const { RelationshipType: _none, ...root } = box('DCM:125200', ...items);
  const made = { sopInstanceUid: newUid(), madeAt: new Date().toISOString() };
  const identity = { study, patient: study.patient, timeZone: 'Australia/Brisbane', ...made };
  return reportFile(identity, { ...root, ...attributes });
}

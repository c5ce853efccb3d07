import { parseDate } from '../arrivals/dicom-time.ts';
import { monthNumber } from '../dates.ts';
import type { EdfHeader } from '../ecg/edf-header.ts';
import { mentions, wordsOf } from '../mentions.ts';
import { HOUR_MS } from '../time.ts';

/** Why a recorder's file waits for a person instead of joining a study. */
export const UNMATCHED_REASONS = {
  NO_RECORDER: 'It names none of the site’s recorders',
  SEVERAL_RECORDERS: 'It names more than one recorder',
  NOT_OUT: 'The recorder was with no patient when it began',
  SEVERAL_PATIENTS: 'The recorder changed hands as it began',
  OTHER_PATIENT: 'It names another patient than the study’s',
  OTHER_STUDY: 'Its recorder or its time does not fit the chosen study',
  RUNS_ON: 'It runs on into the next patient’s time',
  ALREADY_FILED: 'The same file is already in another study',
  DETACHED: 'It was taken out of a study',
  UNREADABLE_PDF: 'It came as DICOM, and its PDF cannot be read',
  UNTITLED_PDF: 'It came as DICOM, and its title fits none of its study’s documents',
  UNNAMED_PDF: 'It came back from analysis without naming one recording',
};
export type UnmatchedReason = keyof typeof UNMATCHED_REASONS;

export interface Person {
  patientId: string;
  name: string;
  lastName: string | null;
  dob: string | null;
}

export interface Wearing {
  assetId: string;
  studyId: string;
  handedOutAt: string;
  dueAt: string;
  returnedAt: string | null;
  patient: Person;
}

export interface Upload {
  header: Pick<EdfHeader, 'patient' | 'recording' | 'isPlus'>;
  startedAt: string;
  seconds: number;
}

export type Match = { studyId: string; assetId: string | null } | { reason: UnmatchedReason };

/** A recorder is often started before the hand-out is entered, and its clock may be an hour out. */
const EARLY_START_MS = 2 * HOUR_MS;

const NOBODY = new Set(['', 'X', 'ANONYMOUS', 'UNKNOWN']);

const isBlank = (text: string): boolean => wordsOf(text).every((word) => NOBODY.has(word));
export const familyNameOf = ({ lastName, name }: Person): string => lastName ?? name.split(' ').at(-1) ?? name;

/** Whether anything that the header says of its patient is untrue of this one. */
export function contradicts({ patient: text, isPlus }: Upload['header'], person: Person): boolean {
  if (!isPlus) return !isBlank(text) && !mentions(text, person.patientId) && !mentions(text, familyNameOf(person));
  const [code = '', , born = '', ...names] = text.split(/ +/);
  const [day, month = '', year] = born.split('-');
  const dob = parseDate(`${year}${String(monthNumber(month)).padStart(2, '0')}${day}`);
  const name = names.join(' ');
  return (
    (!isBlank(code) && wordsOf(code).join('') !== wordsOf(person.patientId).join('')) ||
    (dob !== null && person.dob !== null && dob !== person.dob) ||
    (!isBlank(names[0] ?? '') && !mentions(name, familyNameOf(person)))
  );
}

/** The recorders whose serial number is in the header, or failing that in the file's name. */
export function recordersNamed<Asset extends { assetIdentity: string }>(
  assets: Asset[],
  { recording, isPlus }: Upload['header'],
  fileName: string,
): Asset[] {
  // EDF+ puts the equipment after the start date, the investigation and the technician.
  const equipment = isPlus ? recording.split(/ +/).slice(4).join(' ') : recording;
  const [inHeader = [], inName = []] = [equipment, fileName].map((text) => {
    const named = assets.filter(({ assetIdentity }) => mentions(text, assetIdentity));
    // `HR-1-B` also mentions `HR-1`.
    return named.filter(
      (asset) =>
        !named.some(
          (other) =>
            other.assetIdentity.length > asset.assetIdentity.length &&
            mentions(other.assetIdentity, asset.assetIdentity),
        ),
    );
  });
  return inHeader.length > 0 ? inHeader : inName;
}

/**
 * Whose recording this is, where that is certain. `wearings` are those of the named recorders and of the study that the
 * uploader chose, if they chose one.
 */
export function matchRecording(
  { header, startedAt, seconds }: Upload,
  namedAssetIds: string[],
  wearings: Wearing[],
  chosen?: { studyId: string; patient: Person },
): Match {
  if (chosen && contradicts(header, chosen.patient)) return { reason: 'OTHER_PATIENT' };
  if (namedAssetIds.length > 1) return { reason: 'SEVERAL_RECORDERS' };
  const [named] = namedAssetIds;
  if (!named && !chosen) return { reason: 'NO_RECORDER' };
  const [start, end] = [Date.parse(startedAt), Date.parse(startedAt) + seconds * 1000];
  const inTime = wearings.filter(({ assetId, studyId, handedOutAt, dueAt, returnedAt }) => {
    const [from, until] = [Date.parse(handedOutAt), Math.min(Date.parse(dueAt), Date.parse(returnedAt ?? dueAt))];
    const isCandidate = named ? assetId === named : studyId === chosen?.studyId;
    return isCandidate && start >= from - EARLY_START_MS && start <= until && end > from;
  });
  const fitting = inTime.filter(({ patient }) => !contradicts(header, patient));

  if (chosen && !fitting.some(({ studyId }) => studyId === chosen.studyId)) {
    const isUntracked = inTime.length === 0 && !wearings.some(({ studyId }) => studyId === chosen.studyId);
    return isUntracked ? { studyId: chosen.studyId, assetId: named ?? null } : { reason: 'OTHER_STUDY' };
  }
  const [only] = fitting;
  if (!only) return { reason: inTime.length > 0 ? 'OTHER_PATIENT' : 'NOT_OUT' };
  if (fitting.some(({ studyId }) => studyId !== only.studyId)) return { reason: 'SEVERAL_PATIENTS' };
  const runsOn = wearings.some(
    ({ assetId, studyId, handedOutAt }) =>
      assetId === only.assetId &&
      studyId !== only.studyId &&
      handedOutAt > only.handedOutAt &&
      Date.parse(handedOutAt) < end,
  );
  return runsOn ? { reason: 'RUNS_ON' } : { studyId: only.studyId, assetId: only.assetId };
}

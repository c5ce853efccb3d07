import { parseClockTime, parseDate, toInstant } from '@chordae/domain/arrivals/dicom-time.ts';
import { instantAt } from '@chordae/domain/dates.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { StudyFile } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { Keyword } from '@chordae/domain/images/tags.ts';
import { escapeLike, related, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { SEX_CODES } from './headers.ts';

type FileCondition = Where<typeof StudyFile>;
export type Keys = Partial<Record<Keyword, string>>;
interface Search {
  store: Store;
  keys: Keys;
  /** Names match by how they begin. */
  fuzzy: boolean;
}

const pattern = (value: string): { $like: string } => ({
  $like: escapeLike(value).replaceAll('*', '%').replaceAll('?', '_'),
});
const oneOf = (value: string): { $in: string[] } => ({ $in: value.split(/[,\\]/) });
const ofStudy = (where: Where<typeof Study>): FileCondition => ({ studyId: related(Study, where) });
const ofPatient = (where: Where<typeof Patient>): FileCondition => ofStudy({ patientId: related(Patient, where) });

function integer(keyword: Keyword, value: string): number {
  if (!/^-?\d{1,9}$/.test(value)) throw invalidField(keyword, `${keyword} must be a whole number.`);
  return Number(value);
}

/** A single value is a range from itself to itself, and an open end is empty. */
function range(value: string): [from: string, to: string] {
  const [from = '', to = from] = value.split('-');
  return [from, to];
}

function dateRange(keyword: Keyword, value: string): [from: string, to: string] {
  const ends = range(value).map((end, index) => (end ? parseDate(end) : ['1800-01-01', '2999-12-31'][index]));
  if (!ends[0] || !ends[1])
    throw invalidField(keyword, `${keyword} must be a date such as 20270102, or two with a hyphen between.`);
  return [ends[0], ends[1]];
}

function nameParts(
  value: string,
  fuzzy: boolean,
): Partial<Record<'lastName' | 'firstName' | 'middleName', { $like: string }>> {
  const parts = value
    .split('^')
    .slice(0, 3)
    .map((part, index) => [['lastName', 'firstName', 'middleName'][index], part] as const);
  return Object.fromEntries(
    parts.filter(([, part]) => /[^*]/.test(part)).map(([field, part]) => [field, pattern(fuzzy ? `${part}*` : part)]),
  );
}

async function studyDates(value: string, { store, keys }: Search): Promise<FileCondition> {
  const [fromDay, toDay] = dateRange('StudyDate', value);
  const [fromTime, toTime] = range(keys.StudyTime ?? '');
  const at = (day: string, time: string, zone: string): string => toInstant(parseClockTime(day, time, null)!, zone);
  const sites = await store.list(Site, { fields: ['timeZone'] });
  const spans = [...Map.groupBy(sites, (site) => site.timeZone)].map(([zone, sitesThere]) => ({
    siteId: { $in: sitesThere.map((site) => site.id) },
    studyDate: {
      $gte: at(fromDay, fromTime, zone),
      // A time such as 1430 reaches to the end of that minute.
      ...(toTime
        ? { $lte: at(toDay, toTime + '235959.999'.slice(toTime.length), zone) }
        : { $lt: instantAt(toDay, '00:00', zone, 1) }),
    },
  }));
  return ofStudy({ $or: spans });
}

/** DICOM PS3.4 C.2.2.2, as conditions on our own rows. */
export const MATCHERS: Partial<
  Record<Keyword, (value: string, search: Search) => FileCondition | Promise<FileCondition>>
> = {
  PatientName: (value, { fuzzy }) =>
    ofPatient({ $or: [nameParts(value, fuzzy), { name: pattern(fuzzy ? `*${value}*` : value) }] }),
  PatientID: (value) => ofPatient({ patientId: pattern(value) }),
  PatientBirthDate(value) {
    const [$gte, $lte] = dateRange('PatientBirthDate', value);
    return ofPatient({ dob: { $gte, $lte } });
  },
  PatientSex: (value) =>
    ofPatient({ gender: { $in: keysOf(SEX_CODES).filter((gender) => SEX_CODES[gender] === value) } }),
  AccessionNumber: (value) => ofStudy({ accessionNumber: pattern(value) }),
  StudyDate: studyDates,
  StudyTime(value, { keys }) {
    if (keys.StudyDate && /^(\d\d){0,3}(\.\d+)?(-(\d\d){0,3}(\.\d+)?)?$/.test(value)) return {};
    throw invalidField(
      'StudyTime',
      'StudyTime must be a time such as 1430, or two with a hyphen between, and needs StudyDate.',
    );
  },
  async ReferringPhysicianName(value, { store, fuzzy }) {
    const { middleName: _notKept, ...name } = nameParts(value, fuzzy);
    // Only ids are taken from these, and the search itself stays within the caller's reach.
    const doctors = await store
      .elevated()
      .list(Doctor, { where: { ...name, doctorType: 'REFERRING' }, fields: ['studyId'] });
    return { studyId: { $in: doctors.map((doctor) => doctor.studyId) } };
  },
  StudyDescription: (value) => ({ studyDescription: pattern(value) }),
  StudyInstanceUID: (value) => ({ studyInstanceUid: oneOf(value) }),
  ModalitiesInStudy: (value) => ({ modality: oneOf(value) }),
  Modality: (value) => ({ modality: oneOf(value) }),
  SeriesInstanceUID: (value) => ({ seriesInstanceUid: oneOf(value) }),
  SeriesNumber: (value) => ({ seriesNumber: integer('SeriesNumber', value) }),
  SeriesDescription: (value) => ({ seriesDescription: pattern(value) }),
  SOPClassUID: (value) => ({ sopClassUid: oneOf(value) }),
  SOPInstanceUID: (value) => ({ sopInstanceUid: oneOf(value) }),
  InstanceNumber: (value) => ({ instanceId: integer('InstanceNumber', value) }),
};

export async function conditionsFor(search: Search): Promise<FileCondition[]> {
  const conditions: FileCondition[] = [];
  for (const [keyword, value] of Object.entries(search.keys))
    conditions.push(await MATCHERS[keyword as Keyword]!(value, search));
  return conditions;
}

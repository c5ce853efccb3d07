import { NO_NAME } from '@chordae/domain/arrivals/holds.ts';
import { isSameName, readPersonName, type NameParts } from '@chordae/domain/arrivals/person-name.ts';
import { zonedIso } from '@chordae/domain/dates.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFileHeader } from '@chordae/domain/entities/files.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { datasetOf, personNameOf, type DicomDataset, type PersonNameValue } from '@chordae/domain/images/dataset.ts';
import { chunk } from 'es-toolkit/array';
import type { Store } from '../../data/store.ts';
import type { FileRow } from '../images/prepared.ts';

export const SEX_CODES = { MALE: 'M', FEMALE: 'F', OTHER: 'O', NA: null };

function byId<Item extends { id: string }>(rows: Item[]): Map<string, Item> {
  return new Map(rows.map((row) => [row.id, row]));
}

type ListedFile = Pick<FileRow, 'id' | 'studyId' | 'studyInstanceUid' | 'seriesInstanceUid' | 'sopInstanceUid'>;

/** Parsed, a header takes many times its length, so a long list is never held in that form. */
const HEADERS_AT_ONCE = 250;

/** A JSON array with one item for each file, made from its attributes as our records now have them. */
export async function describeEach<File extends ListedFile>(
  store: Store,
  files: File[],
  describe: (file: File, header: DicomDataset) => object,
): Promise<Buffer> {
  const pieces: Buffer[] = [];
  for (const batch of chunk(files, HEADERS_AT_ONCE)) {
    const headers = await attributesOf(store, batch);
    const items = batch.map((file, index) => JSON.stringify(describe(file, headers[index]!.recorded)));
    pieces.push(Buffer.from((pieces.length > 0 ? ',' : '') + items.join()));
  }
  return Buffer.concat([Buffer.from('['), ...pieces, Buffer.from(']')]);
}

/** Each file's own attributes, and the same with what our records now say of it. The caller has listed the files. */
export async function attributesOf(
  store: Store,
  files: ListedFile[],
): Promise<{ own: DicomDataset; recorded: DicomDataset }[]> {
  const studyIds = { $in: [...new Set(files.map((file) => file.studyId))] };
  const [stored, studies, referrers] = await Promise.all([
    store.elevated().list(StudyFileHeader, { where: { studyFileId: { $in: files.map((file) => file.id) } } }),
    store.list(Study, { where: { id: studyIds } }),
    store.elevated().list(Doctor, { where: { studyId: studyIds, doctorType: 'REFERRING' }, orderBy: { id: 'asc' } }),
  ]);
  const [patients, sites] = await Promise.all([
    store.list(Patient, { where: { id: { $in: studies.map((study) => study.patientId) } } }).then(byId),
    store
      .elevated()
      .list(Site, { where: { id: { $in: studies.map((study) => study.siteId) } }, fields: ['timeZone'] })
      .then(byId),
  ]);
  const attributes = new Map(stored.map((header) => [header.studyFileId, header.attributes]));
  const newestReferrers = new Map(referrers.map((doctor) => [doctor.studyId, doctor]));
  const records = new Map(
    studies.map((study) => {
      const patient = patients.get(study.patientId)!;
      const started = zonedIso(study.studyDate, sites.get(study.siteId)!.timeZone);
      const referrer = newestReferrers.get(study.id);
      const dataset = datasetOf({
        StudyDate: ['DA', started.slice(0, 10).replaceAll('-', '')],
        StudyTime: ['TM', started.slice(11, 19).replaceAll(':', '')],
        AccessionNumber: ['SH', study.accessionNumber],
        ReferringPhysicianName: ['PN', referrer && toPersonName({ ...referrer, middleName: null })],
        PatientID: ['LO', patient.patientId],
        PatientBirthDate: ['DA', patient.dob?.replaceAll('-', '')],
        PatientSex: ['CS', SEX_CODES[patient.gender]],
      });
      return [study.id, { patient, dataset }];
    }),
  );
  return files.map((file) => {
    const own = attributes.get(file.id) ?? {};
    const { patient, dataset } = records.get(file.studyId)!;
    const uids = datasetOf({
      StudyInstanceUID: ['UI', file.studyInstanceUid],
      SeriesInstanceUID: ['UI', file.seriesInstanceUid],
      SOPInstanceUID: ['UI', file.sopInstanceUid],
    });
    return { own, recorded: { ...own, ...dataset, ...uids, ...patientNameFor(own, patient) } };
  });
}

/** The file's own spelling stays, ideographs and all, until someone corrects the name. */
function patientNameFor(own: DicomDataset, patient: Row<typeof Patient>): DicomDataset {
  const sent = readPersonName(personNameOf(own, 'PatientName'));
  if (isSameName(patient, sent ?? NO_NAME)) return {};
  return datasetOf({ PatientName: ['PN', toPersonName({ ...patient, lastName: patient.lastName ?? patient.name })] });
}

export function toPersonName({ lastName, firstName, middleName, prefix, suffix }: NameParts): PersonNameValue {
  const parts = [lastName, firstName, middleName, prefix, suffix].map(
    (part) => part?.replaceAll(/[\^=\\]/g, ' ') ?? '',
  );
  return { Alphabetic: parts.slice(0, parts.findLastIndex(Boolean) + 1).join('^') };
}

import { allOf, matching, orShared, orToken, siteEditors, siteReaders } from '../access/rules.ts';
import { HOLD_REASONS } from '../arrivals/holds.ts';
import type { PersonName } from '../arrivals/person-name.ts';
import type { StressLabel } from '../images/clip.ts';
import type { DicomDataset } from '../images/dataset.ts';
import type { ImageFacts } from '../images/image-facts.ts';
import { STORAGE_STATUSES } from '../archive.ts';
import { DOCUMENT_KINDS } from '../study-documents.ts';
import { GENDERS, keysOf, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, date, instant, integer, managedJson, number, reference, text } from './model/field.ts';

const identifier = text({ exact: true, maxLength: 64 });
/** The store's own id for the file. */
const storeKey = text({ required: true, secret: true, exact: true });

export const StudyFile = defineEntity({
  name: 'StudyFileEntity',
  table: 'study_files',
  large: true,
  label: 'Study file',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    fileType: choice(
      { DICOM_MEDIA: 'DICOM Media', DICOM_REPORT: 'DICOM Report', RAW_EDF: 'Raw EDF', ...DOCUMENT_KINDS },
      { required: true },
    ),
    status: choice(STORAGE_STATUSES, { default: 'AVAILABLE' }),
    store: choice(
      { ORTHANC: 'Orthanc', ARCHIVE: 'Archive', HEALTH_IMAGING: 'HealthImaging', DISK: 'Disk' },
      { required: true },
    ),
    storeKey,
    /** The archive that has been sent a copy, which stays there after a restore. */
    archiveId: reference('ArchiveEntity'),
    /** That copy's SHA-256, once it is verified. */
    archiveHash: text({ secret: true, exact: true, maxLength: 64 }),
    /** The HealthImaging import that took it. A file that has one is not sent again unasked. */
    jobid: text({ exact: true, maxLength: 32, label: 'Import Job' }),
    ahiDatastoreId: reference('AhiDatastoreEntity'),
    ahiImageSetId: text({ exact: true, maxLength: 32 }),
    /** Of a structured report that did not come from a cart: the measurement service's name. */
    measuredBy: text({ maxLength: 64 }),
    /** These four describe a file on disk. */
    fileName: text(),
    contentType: text({ maxLength: 64 }),
    byteSize: number(),
    pageCount: integer(),
    /** Of test data: its first pages have text, and neither the patient's surname nor their id is in it. */
    namesSomeoneElse: boolean({ default: false }),
    /** A hash of the attributes and pixel data, the same however the file travelled. */
    fingerprint: identifier,
    studyInstanceUid: identifier,
    seriesInstanceUid: identifier,
    sopInstanceUid: identifier,
    sopClassUid: identifier,
    modality: text({ maxLength: 16 }),
    seriesNumber: integer(),
    seriesDescription: text(),
    studyDescription: text(),
    /** DICOM Instance Number. */
    instanceId: integer(),
    transferSyntax: text({ maxLength: 64 }),
    /** When it was acquired. */
    contentTime: instant(),
    stationName: text(),
    suggestedStudyType: choice(STUDY_TYPES),
    heightCm: number(),
    weightKg: number(),
    heartRate: number(),
    image: managedJson<ImageFacts>()(),
    /** A person's stage and view, in place of the cart's. */
    stressLabel: managedJson<StressLabel>()(),
    /** Why it cannot be shown, where it cannot. */
    problem: text(),
  },
  siteFrom: 'studyId',
  uniques: [['sopInstanceUid', 'siteId']],
  indexes: [['studyInstanceUid'], ['seriesInstanceUid'], ['storeKey'], ['ahiImageSetId'], ['jobid']],
  title: ['fileType', 'sopInstanceUid'],
  derived: {
    studyFile: text({ hint: 'The path that downloads it.' }),
    thumbnail: text({ hint: 'The path of its small picture.' }),
  },
  columns: ['studyId', 'siteId', 'fileType', 'modality', 'instanceId', 'status', 'store', 'created'],
  patientData: true,
  rights: {
    read: orToken(orShared(siteReaders, (link) => ({ studyId: [link.studyId], fileType: ['DICOM_MEDIA'] }))),
    relabel: siteEditors,
    download: siteEditors,
    // Test data stays, since a report may rest on it.
    discard: allOf(
      siteEditors,
      matching({ store: ['DISK'], fileType: keysOf(DOCUMENT_KINDS).filter((type) => type !== 'HOLTER_REPORT') }),
    ),
  },
});

/** A file's attributes without their bulk data, for DICOMweb. Whoever may read the file may be given them. */
export const StudyFileHeader = defineEntity({
  name: 'StudyFileHeaderEntity',
  table: 'study_file_headers',
  label: 'Study file header',
  fields: {
    studyFileId: reference('StudyFileEntity', { required: true, unique: true, cascade: true }),
    attributes: managedJson<DicomDataset>()({ required: true }),
    /** HealthImaging's id for each frame. */
    ahiFrameIds: managedJson<string[]>()(),
  },
  unaudited: true,
  rights: {},
});

/** A file that waits for a person, as it described itself. One with no site is for super admins only. */
export const Arrival = defineEntity({
  name: 'ArrivalEntity',
  table: 'arrivals',
  label: 'Held file',
  fields: {
    siteId: reference('SiteEntity'),
    reason: choice(HOLD_REASONS, { required: true }),
    detail: text(),
    storeKey,
    /** The same for every sending of one file to one destination, so that it waits once. */
    holdKey: text({ required: true, unique: true, secret: true, exact: true, maxLength: 64 }),
    calledAETitle: text({ maxLength: 64 }),
    callingAETitle: text({ maxLength: 64 }),
    callingAddress: text(),
    sentPatientId: identifier,
    patientName: text(),
    dob: date(),
    modality: text({ maxLength: 16 }),
    studyInstanceUid: identifier,
    sopInstanceUid: identifier,
    sentName: managedJson<PersonName>()(),
    gender: choice(GENDERS, { default: 'NA' }),
    /** As the cart's clock showed it. */
    studyDay: date(),
    /** Shared by the files that one decision settles: one study, sent as one person, held for one reason. */
    caseKey: text({ required: true, exact: true, maxLength: 64 }),
    /** Why a person set it aside. It is kept, and can still be filed. */
    dismissal: text(),
  },
  indexes: [['reason'], ['storeKey'], ['caseKey']],
  held: true,
  patientData: true,
  rights: { read: siteEditors, resolve: siteEditors },
});

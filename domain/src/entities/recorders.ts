import { siteEditors, siteReaders } from '../access/rules.ts';
import { UNMATCHED_REASONS } from '../recorders/matching.ts';
import type { RecordingFacts, Survey } from '../ecg/recording.ts';
import type { Strip } from '../ecg/strip.ts';
import { defineEntity } from './model/entity.ts';
import { choice, instant, integer, managedJson, number, reference, text } from './model/field.ts';

/** The time that a recorder spends with the patient of one study. */
export const Handout = defineEntity({
  name: 'HandoutEntity',
  table: 'handouts',
  label: 'Hand-out',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, managed: true, cascade: true }),
    assetId: reference('AssetEntity', { required: true, managed: true }),
    handedOutAt: instant({ required: true, managed: true }),
    dueAt: instant({ required: true, label: 'Due Back' }),
    returnedAt: instant({ managed: true }),
  },
  siteFrom: 'studyId',
  indexes: [['returnedAt']],
  title: ['handedOutAt'],
  patientData: true,
  rights: { read: siteReaders, update: siteEditors, delete: siteEditors },
});

/** What is known of a Raw EDF study file. Whoever may read the file may be given it. */
export const Recording = defineEntity({
  name: 'RecordingEntity',
  table: 'recordings',
  label: 'Recording',
  fields: {
    studyFileId: reference('StudyFileEntity', { required: true, unique: true, cascade: true }),
    facts: managedJson<RecordingFacts>()({ required: true }),
    survey: managedJson<Survey>()(),
    /** Its recorder's, within the analysis folder. Null where no recorder is known. */
    folder: text({ exact: true }),
    answeredAt: instant(),
    problem: text(),
  },
  indexes: [['folder']],
  unaudited: true,
  rights: {},
});

/** A recording or a PDF that waits for a person to say whose it is. */
export const UnmatchedFile = defineEntity({
  name: 'UnmatchedFileEntity',
  table: 'unmatched_files',
  label: 'Unmatched file',
  fields: {
    siteId: reference('SiteEntity', { required: true, managed: true }),
    reason: choice(UNMATCHED_REASONS, { required: true, managed: true }),
    /** Whose it says it is, or why it cannot be read. */
    detail: text({ managed: true }),
    assetId: reference('AssetEntity', { managed: true }),
    fileName: text({ required: true, managed: true }),
    contentType: text({ required: true, managed: true, maxLength: 64 }),
    byteSize: number({ required: true, managed: true }),
    pageCount: integer({ managed: true }),
    /** Of a recording. */
    facts: managedJson<RecordingFacts>()(),
    storeKey: text({ required: true, managed: true, secret: true, exact: true, maxLength: 64 }),
    /** Why a person set it aside. It is kept, and can still be filed. */
    dismissal: text(),
  },
  uniques: [['storeKey', 'siteId']],
  title: ['fileName'],
  patientData: true,
  held: true,
  rights: { read: siteEditors, update: siteEditors },
});

export const EcgStrip = defineEntity({
  name: 'EcgStripEntity',
  table: 'ecg_strips',
  label: 'ECG strip',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, cascade: true }),
    studyFileId: text({ required: true, exact: true, maxLength: 36, names: 'StudyFileEntity' }),
    caption: text({ maxLength: 200 }),
    strip: managedJson<Strip>()({ required: true }),
  },
  siteFrom: 'studyId',
  title: ['caption'],
  patientData: true,
  rights: { read: siteReaders },
});

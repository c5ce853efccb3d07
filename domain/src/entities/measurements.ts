import { keptBy, siteReaders, superAdmins } from '../access/rules.ts';
import type { Drawing } from '../measuring/drawing.ts';
import { ENTRIES, type MeasurementKey } from '../measurements/catalogue.ts';
import type { Discs } from '../measurements/discs.ts';
import { AGGREGATIONS } from '../measurements/entry.ts';
import { READING_SOURCES, type MeasurementStructure } from '../measurements/readings.ts';
import type { CartItem } from '../measurements/sr/content.ts';
import { defineEntity, type Row } from './model/entity.ts';
import { boolean, choice, instant, integer, managedJson, number, reference, text } from './model/field.ts';

/** One reading. Aggregates and computed values are derived from these, never stored. */
export const Measurement = defineEntity({
  name: 'MeasurementEntity',
  table: 'measurements',
  large: true,
  label: 'Measurement',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, createOnly: true }),
    /** The catalogue key. */
    name: text({ required: true, exact: true, maxLength: 64 }),
    value: number({ required: true }),
    /** Always the catalogue's unit for the key. */
    unit: text({ required: true, maxLength: 16 }),
    stage: text({ maxLength: 64 }),
    source: choice(READING_SOURCES, { default: 'TYPED', managed: true }),
    isPrimary: boolean({ default: false }),
    cartSelected: boolean({ default: false, managed: true }),
    /** The image that it was drawn on, or the file that the cart sent it in. */
    studyFileId: reference('StudyFileEntity'),
    /** From 1. */
    frame: integer({ minimum: 1 }),
    drawing: managedJson<Drawing>()(),
    discs: managedJson<Discs>()(),
  },
  columns: ['studyId', 'name', 'value', 'unit', 'stage', 'source', 'created'],
  siteFrom: 'studyId',
  patientData: true,
  rights: { read: siteReaders },
});

export const CHANGE_KINDS = { ADDED: 'Added', CHANGED: 'Changed', REMOVED: 'Removed', CHOSEN: 'Chosen' };

/** What happened to a reading. Rows are only ever added. */
export const MeasurementChange = defineEntity({
  name: 'MeasurementChangeEntity',
  table: 'measurement_changes',
  label: 'Measurement change',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    name: text({ required: true, exact: true, maxLength: 64 }),
    stage: text({ maxLength: 64 }),
    kind: choice(CHANGE_KINDS, { required: true }),
    before: number(),
    after: number(),
    /** Of the reading as it was, or as it was added. */
    source: choice(READING_SOURCES),
    /** Of a choice: how the readings are now combined. */
    aggregation: choice(AGGREGATIONS),
    /** Null where the cart's report made the change. */
    userId: reference('UserEntity'),
    userName: text(),
  },
  siteFrom: 'studyId',
  patientData: true,
  unaudited: true,
  rights: { read: siteReaders },
});

/** A study's measurements when its latest amendment was opened, for putting back if that is discarded. */
export const MeasurementSnapshot = defineEntity({
  name: 'MeasurementSnapshotEntity',
  table: 'measurement_snapshots',
  label: 'Measurement snapshot',
  fields: {
    studyId: reference('StudyEntity', { required: true, unique: true, cascade: true }),
    readings: managedJson<Row<typeof Measurement>[]>()({ required: true }),
    measurementStructure: managedJson<MeasurementStructure>()({ required: true }),
  },
  unaudited: true,
  rights: {},
});

/** The numbers of one report from a cart, as it sent them. */
export const StructuredReport = defineEntity({
  name: 'StructuredReportEntity',
  table: 'structured_reports',
  label: 'Structured report',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, listedAs: 'structuredReport' }),
    studyFileId: reference('StudyFileEntity', { required: true, unique: true, cascade: true }),
    /** When the cart wrote it. */
    contentTime: instant({ required: true }),
    originalData: managedJson<CartItem[]>()({ required: true }),
    /** Why it could not be read. */
    problem: text(),
  },
  derived: {
    currentData: managedJson()({ hint: 'Its readings that the study still holds.' }),
    countFilesReceived: integer({ hint: 'The study’s structured reports.' }),
    countFilesTotal: integer({ hint: 'All the study’s files.' }),
  },
  siteFrom: 'studyId',
  patientData: true,
  rights: { read: siteReaders },
});

const MEASUREMENT_LABELS = Object.fromEntries(ENTRIES.map(({ key, label }) => [key, label]));

/** A rule from a report's concept to a measurement, applied over the built-in ones. */
export const DicomMapping = defineEntity({
  name: 'DicomMappingEntity',
  table: 'dicom_mappings',
  label: 'DICOM mapping',
  fields: {
    /** The concept, as `scheme:code`. */
    path: text({ required: true, exact: true }),
    /** The codes of its modifiers, between spaces. */
    parentPath: text({ required: true, exact: true, maxLength: 512 }),
    /** Those two in the cart's words. */
    name: text({ required: true }),
    parentContainer: text({ required: true, maxLength: 512 }),
    /** The measurement that it becomes. */
    tickerName: choice(MEASUREMENT_LABELS as Record<MeasurementKey, string>, { required: true }),
  },
  rights: keptBy(superAdmins),
});

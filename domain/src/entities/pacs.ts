import { siteEditors, siteReaders } from '../access/rules.ts';
import { DELIVERY_STATUSES } from './choices.ts';
import type { DeliveryEvent } from './deliveries.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, integer, managedJson, reference, text } from './model/field.ts';

export const PACS_CONTENTS = { REPORT: 'Signed report', MEASUREMENTS: 'Measurements', IMAGES: 'Images' };
export type PacsContent = keyof typeof PACS_CONTENTS;

/** One part of a study on its way to its site's PACS. */
export const PacsTransfer = defineEntity({
  name: 'PacsTransferEntity',
  table: 'pacs_transfers',
  label: 'PACS transfer',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    content: choice(PACS_CONTENTS, { required: true }),
    /** These two are of the file made from a signed version. Sending it again keeps its UID. */
    reportId: reference('ReportEntity'),
    sopInstanceUid: text({ exact: true, maxLength: 64 }),
    /** Empty where confirming sent it. */
    requestedBy: text(),
    /** The latest of its content. No other is sent. */
    current: boolean({ default: true }),
    status: choice(DELIVERY_STATUSES, { default: 'QUEUED' }),
    attempts: integer({ default: 0, unaudited: true }),
    /** How many of its files the PACS has answered for. */
    done: integer({ default: 0, unaudited: true }),
    total: integer({ default: 1, unaudited: true }),
    history: managedJson<DeliveryEvent[]>()({ default: [], unaudited: true }),
  },
  indexes: [['sopInstanceUid'], ['siteId', 'current', 'status']],
  title: ['content'],
  siteFrom: 'studyId',
  patientData: true,
  rights: { read: siteReaders, resend: siteEditors },
});

/** A study that was asked of the PACS for comparison. It is marked so whenever it comes to be filed. */
export const ComparisonRequest = defineEntity({
  name: 'ComparisonRequestEntity',
  table: 'comparison_requests',
  label: 'Comparison request',
  fields: {
    patientId: reference('PatientEntity', { required: true, cascade: true }),
    studyInstanceUid: text({ required: true, exact: true, maxLength: 64 }),
  },
  indexes: [['studyInstanceUid']],
  unaudited: true,
  rights: {},
});

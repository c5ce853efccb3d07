import Type from 'typebox';
import { keptBy, siteEditors, siteReaders, superAdmins } from '../access/rules.ts';
import type { DoctorName } from '../reports/document.ts';
import { keysOf, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, instant, json, longText, managedJson, reference, text } from './model/field.ts';

/** A system that may send orders and patient updates to one site. */
export const HL7Sender = defineEntity({
  name: 'HL7SenderEntity',
  table: 'hl7_senders',
  label: 'HL7 sender',
  fields: {
    siteId: reference('SiteEntity', { required: true, createOnly: true }),
    sendingApplication: text({ required: true, maxLength: 180, hint: 'The first part of MSH-3.' }),
    sendingFacility: text({ required: true, maxLength: 180, hint: 'The first part of MSH-4.' }),
    addresses: json(Type.Array(Type.String({ format: 'host' }), { minItems: 1, maxItems: 20 }), {
      default: ['127.0.0.1'],
      hint: 'The machines that it connects from.',
    }),
    patientIdAuthority: text({ hint: 'Which identifier of PID-3 the site uses. By default the one of type MR.' }),
    procedureCodes: json(Type.Record(Type.String(), Type.Enum(keysOf(STUDY_TYPES))), {
      default: {},
      hint: 'Study types by the code in OBR-4, where its words do not tell: {"55126": "ECHO"}',
    }),
  },
  uniques: [['sendingApplication', 'sendingFacility']],
  title: ['sendingApplication', 'sendingFacility'],
  rights: keptBy(superAdmins),
});

/** What became of a sender's message. Its content is not kept. */
export const InboundMessage = defineEntity({
  name: 'InboundMessageEntity',
  table: 'inbound_messages',
  label: 'HL7 message received',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    senderId: reference('HL7SenderEntity', { required: true, cascade: true }),
    controlId: text({ required: true, exact: true, maxLength: 199 }),
    messageType: text({ required: true, maxLength: 16 }),
    /** Tells a repeat from another message under the same control id. */
    contentHash: text({ required: true, secret: true, exact: true, maxLength: 64 }),
    accepted: boolean({ default: false }),
    problem: text({ maxLength: 1000 }),
  },
  siteFrom: 'senderId',
  uniques: [['senderId', 'controlId']],
  indexes: [['siteId', 'accepted']],
  unaudited: true,
  rights: { read: siteEditors },
});

export const ORDER_STATUSES = { BOOKED: 'Booked', STARTED: 'Started', CANCELLED: 'Cancelled' };

/** A study that has been asked for. It becomes one with its first image, or when a person starts it. */
export const Order = defineEntity({
  name: 'OrderEntity',
  table: 'orders',
  label: 'Order',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    patientId: reference('PatientEntity', { required: true }),
    senderId: reference('HL7SenderEntity', { required: true }),
    placerNumber: text({ required: true, exact: true, maxLength: 64 }),
    /** The rest of ORC-2, which the report's message gives back. */
    placerAuthority: managedJson<string[]>()({ default: [] }),
    accessionNumber: text({ required: true, maxLength: 16 }),
    studyInstanceUid: text({ required: true, exact: true, maxLength: 64 }),
    description: text(),
    studyType: choice(STUDY_TYPES),
    modality: text({ required: true, maxLength: 16 }),
    scheduledAt: instant({ required: true }),
    urgent: boolean({ default: false }),
    clinicalDetails: longText(),
    referrer: managedJson<DoctorName>()(),
    status: choice(ORDER_STATUSES, { default: 'BOOKED' }),
    studyId: reference('StudyEntity'),
  },
  siteFrom: 'patientId',
  uniques: [['senderId', 'placerNumber']],
  indexes: [['status', 'scheduledAt'], ['studyInstanceUid']],
  title: ['accessionNumber', 'description'],
  columns: ['patientId', 'accessionNumber', 'description', 'scheduledAt', 'status', 'siteId'],
  patientData: true,
  rights: { read: siteReaders, manage: siteEditors },
});

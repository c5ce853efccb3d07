import { siteReaders } from '../access/rules.ts';
import { defineEntity } from './model/entity.ts';
import { longText, reference, text } from './model/field.ts';

/** An HL7 message as the demo clinic's stand-in for a referrer's practice received it. */
export const InboxMessage = defineEntity({
  name: 'InboxMessageEntity',
  table: 'inbox_messages',
  label: 'Inbox message',
  fields: {
    siteId: reference('SiteEntity', { required: true }),
    studyId: reference('StudyEntity', { required: true, cascade: true }),
    controlId: text({ required: true, unique: true, exact: true, maxLength: 20 }),
    patient: text({ maxLength: 500 }),
    recipient: text({ maxLength: 500 }),
    title: text(),
    resultStatus: text({ maxLength: 1 }),
    /** The segments, with the PDF's data left out. */
    segments: longText({ required: true }),
    pdfBase64: longText({ required: true, secret: true, maxLength: 16_000_000 }),
  },
  patientData: true,
  rights: { read: siteReaders },
});

import { siteReaders } from '../access/rules.ts';
import { MAX_SENTENCE, type ReportContent } from '../reports/content.ts';
import { HOLTER_REPORT_STATUSES, USER_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, longText, managedJson, reference, text } from './model/field.ts';

export const HOLTER_EVENTS = {
  TEST_DATA: 'Test data uploaded',
  SUBMITTED: 'Sent for confirmation',
  CHANGES_REQUESTED: 'Changes requested',
  MESSAGE: 'Message',
  CONFIRMED: 'Confirmed',
  AMENDED: 'Amendment confirmed',
  DISCARDED: 'Amendment discarded',
};

/** One step in a Holter-like study's correspondence, with the report as it then stood. Only a workflow writes it. */
export const HolterReport = defineEntity({
  name: 'HolterReportEntity',
  table: 'holter_reports',
  label: 'Holter report',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, listedAs: 'holterReport' }),
    event: choice(HOLTER_EVENTS, { required: true }),
    /** The study's, once the step was taken. */
    reportStatus: choice(HOLTER_REPORT_STATUSES, { required: true }),
    correspondence: longText({ maxLength: MAX_SENTENCE }),
    /** Empty where no person took the step. */
    authorName: text(),
    authorType: choice(USER_TYPES),
    reportDataGenerated: managedJson<ReportContent>()(),
    reportData: longText({ maxLength: 2_000_000 }),
    analysed: boolean({ default: false }),
    reportingDoctor: reference('UserEntity'),
    /** Of uploaded test data. */
    fileName: text(),
  },
  siteFrom: 'studyId',
  columns: ['studyId', 'siteId', 'event', 'reportStatus', 'authorName', 'created'],
  patientData: true,
  rights: { read: siteReaders },
});

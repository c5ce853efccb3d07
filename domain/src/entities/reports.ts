import Type from 'typebox';
import { allOf, anyOf, matching, orShared, orToken, own, siteReaders, staff, superAdmins } from '../access/rules.ts';
import { MAX_CONCLUSIONS, MAX_SENTENCE, type ReportContent } from '../reports/content.ts';
import type { ReportDocument } from '../reports/document.ts';
import { ECHO_REPORT_STATUSES, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { boolean, choice, integer, json, longText, managedJson, reference, text } from './model/field.ts';

/** One version of a study's report. Every save adds a row, and no row changes. */
export const Report = defineEntity({
  name: 'ReportEntity',
  table: 'reports',
  large: true,
  label: 'Report',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true, listedAs: 'report' }),
    version: integer({ required: true }),
    reportStatus: choice(ECHO_REPORT_STATUSES, { required: true }),
    isAutosave: boolean({ default: false }),
    /** Who saved it. */
    authorName: text(),
    reportDataGenerated: managedJson<ReportContent>()({ required: true }),
    reportData: longText({ maxLength: 2_000_000 }),
    reportingDoctor: reference('UserEntity'),
    /** Of a signed version: everything that its PDF, text and messages say. */
    signedDocument: managedJson<ReportDocument>()(),
    /** Of a signed version: the warnings that its signer acknowledged. */
    acknowledgedWarnings: managedJson<string[]>()(),
  },
  derived: {
    advancedreportstring: longText({ label: 'Structured Text', hint: 'Its text, unless it was edited as plain text.' }),
    originalReportString: longText({ label: 'Original Text', hint: 'Of the study’s first signed version.' }),
  },
  siteFrom: 'studyId',
  uniques: [['studyId', 'version']],
  patientData: true,
  rights: {
    read: orToken(
      orShared(siteReaders, (link) => ({ studyId: [link.studyId], reportStatus: ['CONFIRMED'] })),
      ({ siteId }) => ({ siteId: [siteId], reportStatus: ['CONFIRMED'] }),
    ),
  },
});

/** A frame that is printed in the report. */
export const KeyImage = defineEntity({
  name: 'KeyImageEntity',
  table: 'key_images',
  label: 'Key image',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    studyFileId: reference('StudyFileEntity', { required: true, cascade: true }),
    /** From 1. */
    frame: integer({ required: true, minimum: 1 }),
    caption: text({ maxLength: 120 }),
  },
  siteFrom: 'studyId',
  uniques: [['studyFileId', 'frame']],
  patientData: true,
  rights: { read: siteReaders },
});

const wording = Type.String({ maxLength: MAX_SENTENCE });
const Sentences = Type.Object({
  findings: Type.Record(
    Type.String(),
    Type.Object({
      value: Type.Union([Type.String({ maxLength: 64 }), Type.Null()]),
      wording: Type.Optional(wording),
      conclusion: Type.Optional(Type.Boolean()),
    }),
    { maxProperties: 200 },
  ),
  conclusions: Type.Optional(Type.Array(wording, { maxItems: MAX_CONCLUSIONS })),
  recommendations: Type.Optional(wording),
  normalWallMotion: Type.Optional(Type.Boolean()),
});

const personal = allOf(own('userId'), matching({ siteId: [null] }));
const siteWide = matching({ userId: [null] });
const keepers = anyOf(
  personal,
  allOf(siteWide, anyOf(superAdmins, staff({ level: 'FULL_ACCESS', types: ['REPORTING_DOCTOR', 'SITE_ADMIN'] }))),
);

/** Sentences that fill a report in one click. It belongs to one user or to one site. */
export const SentenceTemplate = defineEntity({
  name: 'SentenceTemplateEntity',
  table: 'sentence_templates',
  label: 'Sentence template',
  fields: {
    siteId: reference('SiteEntity', { createOnly: true, cascade: true }),
    userId: reference('UserEntity', { createOnly: true, cascade: true }),
    name: text({ required: true, maxLength: 80 }),
    studyType: choice(STUDY_TYPES, { required: true }),
    sentences: json(Sentences, { required: true }),
  },
  rights: { read: anyOf(personal, allOf(siteWide, siteReaders)), create: keepers, update: keepers, delete: keepers },
});

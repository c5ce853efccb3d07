import Type from 'typebox';
import { siteManagers, siteReaders } from '../access/rules.ts';
import type { Letterhead } from '../reports/document.ts';
import { keysOf, STUDY_TYPES } from './choices.ts';
import { defineEntity } from './model/entity.ts';
import { json, managedJson, reference, text } from './model/field.ts';

/** The name of the built-in layout. A study that selects it gets its site's default for the study type, if any. */
export const DEFAULT_TEMPLATE = 'Default';
export const LARGEST_UPLOAD_BYTES = 20_000_000;

export const TEMPLATE_FILES = ['htmlTemplate', 'pdfTemplate', 'txtTemplate', 'hL7DocxTemplate'] as const;
export type TemplateFileField = (typeof TEMPLATE_FILES)[number];

export interface TemplateFile {
  fileName: string;
  hash: string;
  /** Of a PDF. */
  letterhead?: Letterhead;
}

const file = managedJson<TemplateFile>();

export const ReportTemplate = defineEntity({
  name: 'ReportTemplateEntity',
  table: 'report_templates',
  label: 'Report template',
  fields: {
    siteId: reference('SiteEntity', { required: true, createOnly: true, cascade: true }),
    /** Studies select a template by this name, so it cannot change. */
    templateName: text({ required: true, createOnly: true, maxLength: 80 }),
    htmlTemplate: file({ file: { accept: ['.html', '.htm', '.hbs'] } }),
    pdfTemplate: file({ file: { accept: ['application/pdf'] } }),
    txtTemplate: file({ file: { accept: ['.txt', '.hbs'] } }),
    hL7DocxTemplate: file({ file: { accept: ['.docx'] } }),
    defaultFor: json(Type.Array(Type.Enum(keysOf(STUDY_TYPES)), { uniqueItems: true }), { default: [] }),
  },
  uniques: [['templateName', 'siteId']],
  rights: { read: siteReaders, create: siteManagers(), update: siteManagers(), delete: siteManagers() },
});

const sha256 = text({ required: true, exact: true, maxLength: 64 });

/** The PDF and text of one signed version, as first rendered. */
export const RenderedReport = defineEntity({
  name: 'RenderedReportEntity',
  table: 'rendered_reports',
  label: 'Rendered report',
  fields: {
    siteId: reference('SiteEntity', { filled: true }),
    studyId: reference('StudyEntity', { required: true }),
    reportId: reference('ReportEntity', { required: true }),
    pdfHash: sha256,
    textHash: sha256,
    /** Of the report without its test data, where a message cannot carry that. */
    messagePdfHash: text({ exact: true, maxLength: 64 }),
  },
  siteFrom: 'studyId',
  uniques: [['reportId']],
  rights: { read: siteReaders },
});

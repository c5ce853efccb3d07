import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import Docxtemplater from 'docxtemplater';
import PizZip from 'pizzip';
import { TemplateError, withinLimits } from './fill.ts';
import { notices } from './text.ts';
import { documentView } from './view.ts';

export const WORD_TYPE = 'application/vnd.openxmlformats-officedocument.wordprocessingml.document';
export const WORD_BODY = 'word/document.xml';
const NOTICES_PARAGRAPH = '<w:p><w:r><w:rPr><w:b/></w:rPr><w:t>{{notices}}</w:t></w:r></w:p>';

/** A tag is a path into the view, such as `patient.name`, and never an expression. */
function parser(tag: string): { get: (scope: unknown) => unknown } {
  const path = tag.trim() === '.' ? [] : tag.trim().split('.');
  const member = (value: unknown, key: string): unknown =>
    value && Object.hasOwn(value, key) ? Reflect.get(Object(value), key) : undefined;
  return { get: (scope) => path.reduce(member, scope) };
}

/** docxtemplater gathers its complaints under one unhelpful message. */
function explained(error: unknown): Error {
  type Complaint = { message: string; properties?: { explanation?: string; errors?: Complaint[] } };
  const first = (error as Complaint).properties?.errors?.[0] ?? (error as Complaint);
  return new Error(first.properties?.explanation ?? first.message);
}

/** Fills a site's Word template. The notices and addenda go above whatever it prints. */
export function reportWord(document: ReportDocument, template: Buffer, { strict = false } = {}): Docxtemplater {
  const view = { ...documentView(document), notices: notices(document) };
  const zip = new PizZip(template);
  const body = zip.file(WORD_BODY)?.asText() ?? '';
  if (view.notices) zip.file(WORD_BODY, body.replace('<w:body>', `$&${NOTICES_PARAGRAPH}`));
  const nullGetter = ({ value }: { value: string }): string => {
    if (strict) throw new TemplateError(`There is no field "${value}".`);
    return '';
  };
  const options = { delimiters: { start: '{{', end: '}}' }, paragraphLoop: true, linebreaks: true };
  return withinLimits(() => {
    try {
      const safety = { errorLogging: false, stripInvalidXMLChars: true };
      return new Docxtemplater(zip, { ...options, ...safety, parser, nullGetter }).render(view);
    } catch (error) {
      throw explained(error);
    }
  });
}

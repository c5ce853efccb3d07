import { keysOf } from '@chordae/domain/entities/choices.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { DEFAULT_TEMPLATE } from '@chordae/domain/entities/templates.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { reportFileName } from '@chordae/domain/reports/file-name.ts';
import Type from 'typebox';
import { route, type Call, type Route } from '../../platform/route.ts';
import { draftDocument } from '../reports/draft-document.ts';
import { FORMATS, type Extension } from './formats.ts';
import { signedDocuments } from './signed-documents.ts';
import { stationeryFor } from './stationery.ts';
import { draftWithTestData } from './test-data/with-test-data.ts';

type StudyCall = Pick<Call<{ id: string; template?: string }>, 'store' | 'platform' | 'params'>;

interface Version {
  /** The open amendment, where there is one, in place of the current signed version. */
  working?: boolean;
  /** An earlier signed version. */
  reportId?: string;
}

/** A signed version exactly as it was stored, whatever template is asked for; otherwise a marked draft. */
async function reportFile(
  { store, platform, params }: StudyCall,
  extension: Extension,
  { working, reportId }: Version = {},
): Promise<{ content: Buffer | string; document: ReportDocument }> {
  const study = await store.get(Study, params.id);
  const where = { studyId: study.id, reportStatus: 'CONFIRMED' as const, ...(reportId && { id: reportId }) };
  const signed = await store.find(Report, where, { orderBy: { version: 'desc' } });
  if (reportId && !signed) throw notFound('The signed report');

  if (signed?.signedDocument && !(working && study.amending)) {
    const document = signed.signedDocument;
    if (extension === 'docx') return { document, content: await FORMATS.docx.render(platform, document) };
    const { pdf, text } = await signedDocuments(platform, signed.id);
    return { document, content: extension === 'pdf' ? pdf : text };
  }
  // A word processor lays out its own pages, so they could not each be marked as a draft.
  if (extension === 'docx') throw conflict('NOT_CONFIRMED', 'A Word copy is made only of a confirmed report.');
  const stationery = await stationeryFor(store, study, params.template);
  const known = [DEFAULT_TEMPLATE, stationery.templateName].map((name) => name.toLowerCase());
  if (params.template && !known.includes(params.template.toLowerCase())) throw notFound('The template');
  const document = { ...(await draftDocument(store, study.id)), signature: null, stationery };
  // An editor's preview is drawn again at every change, and has the test data beside it.
  const render = extension === 'pdf' && !working ? draftWithTestData : FORMATS[extension].render;
  return { document, content: await render(platform, document) };
}

function fileRoute(path: string, extension: Extension): Route {
  const flag = Type.Optional(Type.Boolean());
  return route({
    method: 'GET',
    path: path as '/:id',
    access: 'user',
    query: Type.Object({ working: flag, download: flag, reportId: Type.Optional(Type.String()) }),
    async handle(call) {
      const { ctx, query, store, params } = call;
      const { content, document } = await reportFile(call, extension, query);
      if (query.download) {
        const about = { entity: Study, row: await store.get(Study, params.id, { action: 'update' }) };
        await store.audit({ eventType: 'EXPORT', eventDetail: `Report as ${extension.toUpperCase()}`, about });
      }
      ctx.attachment(`${reportFileName(document)}.${extension}`, { type: query.download ? 'attachment' : 'inline' });
      ctx.type = FORMATS[extension].contentType;
      return content;
    },
  });
}

function base64Route(path: string): Route {
  return route({
    method: 'GET',
    path: path as '/:id',
    access: 'user',
    handle: async (call) => (await reportFile(call, 'pdf')).content.toString('base64'),
  });
}

/** One version, by its own id. Any but a signed one is marked as a draft. */
const versionTextRoute = route({
  method: 'GET',
  path: '/api/entity/ReportEntity/EchoReportTXT/:id',
  access: 'user',
  documented: { summary: 'One version of a report as text', answerType: 'text/plain' },
  async handle({ store, params, platform, ctx }) {
    const { id, studyId, signedDocument, reportData } = await store.get(Report, params.id);
    await store.get(Study, studyId);
    const text = signedDocument ? (await signedDocuments(platform, id)).text : `NOT CONFIRMED\n\n${reportData ?? ''}`;
    ctx.type = FORMATS.txt.contentType;
    return text;
  },
});

const STUDY = '/api/entity/StudyEntity';

export const reportRoutes: Route[] = [
  ...keysOf(FORMATS).map((extension) => fileRoute(`${STUDY}/:id/report.${extension}`, extension)),
  versionTextRoute,
  base64Route(`${STUDY}/EchoReportPDFBasic/:id`),
  base64Route(`${STUDY}/EchoReportPDFFromTemplate/:id/:template`),
  fileRoute(`${STUDY}/EchoReportTXT/:id`, 'txt'),
  fileRoute(`${STUDY}/EchoReportTXTBasic/:id`, 'txt'),
  fileRoute(`${STUDY}/EchoReportTXTFromTemplate/:id/:template`, 'txt'),
  fileRoute(`${STUDY}/HolterPdf/:id`, 'pdf'),
  base64Route(`${STUDY}/TestDataPDF/:id`),
  fileRoute(`${STUDY}/TestDataTXT/:id`, 'txt'),
  fileRoute('/api/entity/HolterReportEntity/DownloadTXT/:id', 'txt'),
  fileRoute('/createMeasurementsPDFBasic/:id', 'pdf'),
  fileRoute('/createMeasurementsPDFFromTemplate/:id/:template', 'pdf'),
  fileRoute('/createReportTXTBasic/:id', 'txt'),
  fileRoute('/createReportTXT/:id/:template', 'txt'),
];

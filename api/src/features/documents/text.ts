import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { builtIn, compile, fillSiteTemplate, type Fill } from './fill.ts';
import { wrapText } from './text-layout.ts';
import { documentView } from './view.ts';

const frame = compile(builtIn('frame.txt.hbs'), 'text');
const standard = compile(builtIn('report.txt.hbs'), 'text');

/** The report at 80 columns. Whatever a site's template does, the frame adds the notices and addenda. */
export function reportText(document: ReportDocument, siteTemplate?: Fill): string {
  const view = documentView(document);
  const body = siteTemplate ? fillSiteTemplate(siteTemplate, view, 'text') : standard(view);
  return wrapText(frame({ ...view, body }));
}

/** What the frame puts above a report: urgency, the reason for an amendment, and the addenda. */
export function notices(document: ReportDocument): string {
  return frame({ ...documentView(document), body: '', testData: '' }).trim();
}

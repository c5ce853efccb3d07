import { counted } from '@chordae/domain/counts.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';

const CAUSES = { size: 'is too large', format: 'is not in a form' };

/** Where the test data is, in words that hold for the PDF, the text and the message alike. */
export function testDataNote({ testData, site }: ReportDocument): string {
  if (!testData) return '';
  const pages = counted(testData.pageCount, 'page');
  if (!testData.leftOut) return `The test data (${pages}) follows this report in the PDF.`;
  const contact = site.phone ? `${site.name} on ${site.phone}` : site.name;
  return `The test data (${pages}) ${CAUSES[testData.leftOut]} to be sent in a message. For the complete PDF, or a link to it, contact ${contact}.`;
}

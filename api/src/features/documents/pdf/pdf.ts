import { drawImage, degrees, PDFDocument } from '@cantoo/pdf-lib';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { saveAsPdfA } from './archival.ts';
import { reportHtml, type Materials } from './html.ts';
import type { Printer } from './printer.ts';

async function drawBeneath(pdf: PDFDocument, letterheadPages: Buffer[]): Promise<void> {
  const used = letterheadPages.slice(0, pdf.getPageCount());
  const images = await Promise.all(used.map((jpeg) => pdf.embedJpg(new Uint8Array(jpeg))));
  for (const [index, page] of pdf.getPages().entries()) {
    const image = images[index] ?? images.at(-1);
    if (!image) return;
    const upright = { rotate: degrees(0), xSkew: degrees(0), ySkew: degrees(0) };
    const name = page.node.newXObject('Letterhead', image.ref);
    const drawing = pdf.context.contentStream(drawImage(name, { x: 0, y: 0, ...page.getSize(), ...upright }));
    page.node.normalizedEntries().Contents?.insert(0, pdf.context.register(drawing));
  }
}

/** The pages as Chromium prints them, before they are made archival. */
export async function printReport(
  printer: Printer,
  document: ReportDocument,
  materials: Materials,
): Promise<PDFDocument> {
  return PDFDocument.load(await printer.print(reportHtml(document, materials)));
}

export async function reportPdf(
  printer: Printer,
  document: ReportDocument,
  materials: Materials = {},
): Promise<Buffer> {
  const pdf = await printReport(printer, document, materials);
  await drawBeneath(pdf, materials.letterhead?.pages ?? []);
  return saveAsPdfA(pdf, { title: document.title, author: document.site.name });
}

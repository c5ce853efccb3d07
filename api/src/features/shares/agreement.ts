import { breakTextIntoLines, PageSizes, PDFDocument, StandardFonts, type PDFFont } from '@cantoo/pdf-lib';
import { AGREEMENT_PATH } from '@chordae/domain/shares.ts';
import { AGREEMENT, AGREEMENT_TITLE } from '@chordae/templates/documents/confidentiality-agreement.ts';
import { fileStore } from '../../adapters/file-store/file-store.ts';
import { route, type Route } from '../../platform/route.ts';

const MARGIN = 64;

async function builtInAgreement(): Promise<Buffer> {
  const pdf = await PDFDocument.create();
  pdf.setTitle(AGREEMENT_TITLE);
  const page = pdf.addPage(PageSizes.A4);
  const [plain, bold] = [
    await pdf.embedFont(StandardFonts.Helvetica),
    await pdf.embedFont(StandardFonts.HelveticaBold),
  ];
  let y = page.getHeight() - MARGIN;
  function write(text: string, font: PDFFont, size: number, spaceAbove: number): void {
    y -= spaceAbove;
    const widthOf = (words: string): number => font.widthOfTextAtSize(words, size);
    for (const line of breakTextIntoLines(text, [' '], page.getWidth() - 2 * MARGIN, widthOf)) {
      y -= size * 1.4;
      page.drawText(line, { x: MARGIN, y, font, size });
    }
  }
  write(AGREEMENT_TITLE, bold, 20, 0);
  for (const [heading, ...paragraphs] of AGREEMENT) {
    write(heading, bold, 12, 18);
    for (const paragraph of paragraphs) write(paragraph, plain, 11, 5);
  }
  return Buffer.from(await pdf.save());
}

export const agreementRoute: Route = route({
  method: 'GET',
  path: AGREEMENT_PATH,
  access: 'public',
  documented: { summary: 'The terms of sending and of opening a share link', answerType: 'application/pdf' },
  async handle({ ctx, platform }) {
    const own = await fileStore(platform).open(AGREEMENT_PATH.slice(1));
    ctx.type = 'application/pdf';
    return own?.body ?? builtInAgreement();
  },
});

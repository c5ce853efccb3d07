import type { TestData } from '@chordae/domain/holter/test-data.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import { threadsFor } from '../../../adapters/threads.ts';
import type { Platform } from '../../../platform/feature.ts';
import { renderPdf, renderText } from '../render.ts';
import { storedFiles } from '../stored-files.ts';

/** A receiver must accept 16 MB. Base64 takes four bytes for three, and the text and segments need room too. */
const LARGEST_MESSAGE_PDF = ((16_000_000 - 500_000) * 3) / 4;

export const joiner = threadsFor<typeof import('./join-thread.ts')>(new URL('./join-thread.ts', import.meta.url), {
  count: 2,
  limitMs: 10 * 60_000,
});

/** A draft's pages and its test data, every page marked. */
export async function draftWithTestData(platform: Platform, document: ReportDocument): Promise<Buffer> {
  const report = await renderPdf(platform, document);
  if (!document.testData) return report;
  const testDataPath = await storedFiles(platform).fetch(document.testData.hash);
  return Buffer.from(await joiner.run('joinAsUploaded', { report, testDataPath, isDraft: true }));
}

interface SignedFiles {
  pdf: Uint8Array;
  text: string;
  /** The report's own pages, where a message cannot carry the whole. */
  messagePdf?: Uint8Array;
}

export async function signedFiles(platform: Platform, document: ReportDocument): Promise<SignedFiles> {
  const { testData } = document;
  if (!testData) return { pdf: await renderPdf(platform, document), text: await renderText(platform, document) };
  const files = storedFiles(platform);
  const testDataPath = await files.fetch(testData.hash);
  // Reading it checks it against the hash that was signed.
  const { length } = await files.read(testData.hash);

  let leftOut: TestData['leftOut'] = 'size';
  if (length <= LARGEST_MESSAGE_PDF) {
    const pdf = await joiner.run('joinAsPdfA', { report: await renderPdf(platform, document), testDataPath });
    if (!pdf) leftOut = 'format';
    else if (pdf.length <= LARGEST_MESSAGE_PDF) return { pdf, text: await renderText(platform, document) };
  }
  const noted = { ...document, testData: { ...testData, leftOut } };
  const report = await renderPdf(platform, noted);
  return {
    pdf: await joiner.run('joinAsUploaded', { report, testDataPath, isDraft: false }),
    text: await renderText(platform, noted),
    messagePdf: report,
  };
}

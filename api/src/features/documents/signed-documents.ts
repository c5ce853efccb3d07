import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import { RenderedReport } from '@chordae/domain/entities/templates.ts';
import { notFound } from '@chordae/domain/errors.ts';
import type { Platform } from '../../platform/feature.ts';
import { defineJob } from '../../platform/job.ts';
import { storedFiles } from './stored-files.ts';
import { signedFiles } from './test-data/with-test-data.ts';

type Rendered = Row<typeof RenderedReport>;

const underWay = new Map<string, Promise<Rendered>>();

async function findOrRender(platform: Platform, reportId: string): Promise<Rendered> {
  const { system } = platform;
  const existing = await system.find(RenderedReport, { reportId });
  if (existing) return existing;

  const { signedDocument, studyId } = await system.get(Report, reportId);
  if (!signedDocument) throw notFound('The signed report');
  const files = storedFiles(platform);
  const { pdf, text, messagePdf } = await signedFiles(platform, signedDocument);
  const hashes = {
    pdfHash: await files.write(pdf),
    textHash: await files.write(text),
    messagePdfHash: messagePdf && (await files.write(messagePdf)),
  };
  return system.create(RenderedReport, { studyId, reportId, ...hashes }).catch(async (error: unknown) => {
    // Another process got there first, and its documents are the ones that count.
    const first = await system.find(RenderedReport, { reportId });
    if (first) return first;
    throw error;
  });
}

function renderOnce(platform: Platform, reportId: string): Promise<Rendered> {
  const rendering = underWay.get(reportId) ?? findOrRender(platform, reportId).finally(() => underWay.delete(reportId));
  underWay.set(reportId, rendering);
  return rendering;
}

/** The PDF and text of a signed version: the same bytes every time, checked against their hashes. A message's PDF may lack the test data. */
export async function signedDocuments(
  platform: Platform,
  reportId: string,
  { forMessage = false } = {},
): Promise<{ pdf: Buffer; text: string }> {
  const { pdfHash, textHash, messagePdfHash } = await renderOnce(platform, reportId);
  const files = storedFiles(platform);
  return { pdf: await files.read((forMessage && messagePdfHash) || pdfHash), text: String(await files.read(textHash)) };
}

export const renderSignedReport = defineJob<{ reportId: string }>({
  kind: 'render-signed-report',
  async run({ reportId }, { platform }) {
    await renderOnce(platform, reportId);
  },
});

import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import type { Platform } from '../../platform/feature.ts';
import { renderPdf, renderText, renderWord } from './render.ts';
import { WORD_TYPE } from './word.ts';

interface Format {
  contentType: string;
  render: (platform: Platform, document: ReportDocument) => Promise<Buffer | string>;
}

/** By file extension. */
export const FORMATS = {
  pdf: { contentType: 'application/pdf', render: renderPdf },
  txt: { contentType: 'text/plain; charset=utf-8', render: renderText },
  docx: { contentType: WORD_TYPE, render: renderWord },
} satisfies Record<string, Format>;

export type Extension = keyof typeof FORMATS;

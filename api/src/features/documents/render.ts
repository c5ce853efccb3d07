import { notFound } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import type { Platform } from '../../platform/feature.ts';
import { compile, TemplateError, type Fill } from './fill.ts';
import { keyImagesOf } from './key-images.ts';
import type { Materials } from './pdf/html.ts';
import { reportPdf } from './pdf/pdf.ts';
import { Printer } from './pdf/printer.ts';
import { storedFiles } from './stored-files.ts';
import { reportText } from './text.ts';
import { reportWord } from './word.ts';

let printer: Printer | undefined;

export function printerOf({ config }: Platform): Printer {
  printer ??= new Printer(config);
  return printer;
}

async function materialsOf(platform: Platform, document: ReportDocument): Promise<Materials> {
  const files = storedFiles(platform);
  const read = async (hash: string | undefined): Promise<Buffer | undefined> => (hash ? files.read(hash) : undefined);
  const { logo, signatureImage, letterhead } = document.stationery ?? {};
  return {
    keyImages: await keyImagesOf(platform, document),
    logo: await read(logo),
    signatureImage: await read(signatureImage),
    letterhead: letterhead && {
      ...letterhead,
      pages: await Promise.all(letterhead.pages.map((page) => files.read(page))),
    },
  };
}

/** A site's template that fails on this one report must not keep the report from its referrer. */
async function withSiteTemplate<Result>(
  platform: Platform,
  { hash, format }: { hash: string | undefined; format: 'html' | 'text' },
  render: (template?: Fill) => Result | Promise<Result>,
): Promise<Result> {
  if (!hash) return render();
  try {
    return await render(compile(String(await storedFiles(platform).read(hash)), format));
  } catch (error) {
    if (!(error instanceof TemplateError)) throw error;
    platform.log.warn({ template: hash }, "A site's template failed, so the built-in layout was used");
    return render();
  }
}

export async function renderPdf(platform: Platform, document: ReportDocument): Promise<Buffer> {
  const materials = await materialsOf(platform, document);
  return withSiteTemplate(platform, { hash: document.stationery?.html, format: 'html' }, (template) =>
    reportPdf(printerOf(platform), document, { ...materials, template }),
  );
}

export function renderText(platform: Platform, document: ReportDocument): Promise<string> {
  return withSiteTemplate(platform, { hash: document.stationery?.text, format: 'text' }, (template) =>
    reportText(document, template),
  );
}

/** A copy for a word processor, which only a site's own DOCX template can give. */
export async function renderWord(platform: Platform, document: ReportDocument): Promise<Buffer> {
  const hash = document.stationery?.docx;
  if (!hash) throw notFound('A Word template for this report');
  return reportWord(document, await storedFiles(platform).read(hash)).toBuffer();
}

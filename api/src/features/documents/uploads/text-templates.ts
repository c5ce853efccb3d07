import { ApiError } from '@chordae/domain/errors.ts';
import { isUtf8 } from 'node:buffer';
import { compile, TemplateError, withinLimits } from '../fill.ts';
import { hasTransparency } from '../pdf/archival.ts';
import { printReport } from '../pdf/pdf.ts';
import { Printer, type PrinterSettings } from '../pdf/printer.ts';
import { reportText } from '../text.ts';
import { textOfPages } from './poppler.ts';
import { refuseManyTags, requireEssentials, trialDocument } from './trial.ts';

const LONGEST_TRIAL_PAGES = 20;
/** Each has a browser of its own. */
const MOST_TRIALS_AT_ONCE = 2;
let trials = 0;
const EMBED = 'Embed pictures and fonts as data: URLs, and put styles in the template.';

/** The printer would ignore all of these. Refusing them tells the author why a part would be missing. */
const NOT_ALLOWED: [pattern: RegExp, cause: string][] = [
  [/<script\b|<[^<>]{0,500}\son[a-z]+\s*=/i, 'Templates cannot run scripts.'],
  [/<(iframe|frame|object|embed|link|base)\b|@import\b/i, `Templates cannot load other files. ${EMBED}`],
  [/http-equiv\s*=\s*["']?refresh/i, 'Templates cannot go to another address.'],
  [
    /(\s(src|srcset)\s*=|\burl\()(?!\s{0,20}["']?(data:|\{\{|#))/i,
    `Templates cannot reach the network or disk. ${EMBED}`,
  ],
  [/\{\{~?[{&]/, "Use two braces. Three would let a report's words be read as HTML."],
];

function decode(bytes: Buffer): string {
  if (!isUtf8(bytes)) throw new TemplateError('The file is not UTF-8 text. Save it as UTF-8 and upload it again.');
  const source = new TextDecoder().decode(bytes).replaceAll(/\r\n?/g, '\n');
  refuseManyTags(source);
  return source;
}

export function checkedTextTemplate(bytes: Buffer): string {
  const source = decode(bytes);
  requireEssentials(withinLimits(() => reportText(trialDocument(), compile(source, 'text', { strict: true }))));
  return source;
}

async function tryPrinting(printer: Printer, source: string, isSigned: boolean): Promise<string[]> {
  const longDraft = { signature: null, conclusions: Array<string>(80).fill('This runs on to a second page.') };
  const document = { ...trialDocument(), ...(!isSigned && longDraft) };
  const template = compile(source, 'html', { strict: isSigned });
  const pdf = await printReport(printer, document, { template }).catch((error: unknown) => {
    throw error instanceof TemplateError ? error : new TemplateError('The template is too large or too slow to print.');
  });
  if (pdf.getPageCount() > LONGEST_TRIAL_PAGES) {
    throw new TemplateError(`The template turns a short report into ${pdf.getPageCount()} pages.`);
  }
  if (hasTransparency(pdf)) {
    throw new TemplateError(
      'The template uses transparency (opacity, rgba colours, shadows or see-through pictures), which an archival PDF cannot hold.',
    );
  }
  return textOfPages(await pdf.save());
}

export function checkedHtmlSource(bytes: Buffer): string {
  const source = decode(bytes);
  for (const [pattern, cause] of NOT_ALLOWED) {
    const at = source.search(pattern);
    if (at >= 0) throw new TemplateError(`Line ${source.slice(0, at + 1).split('\n').length}: ${cause}`);
  }
  return source;
}

export async function checkedHtmlTemplate(bytes: Buffer, settings: PrinterSettings): Promise<string> {
  const source = checkedHtmlSource(bytes);
  if (trials >= MOST_TRIALS_AT_ONCE)
    throw new ApiError(429, 'TOO_MANY_CALLS', 'Other templates are being tried. Upload this one again in a minute.');
  trials += 1;
  using _counted = { [Symbol.dispose]: () => void (trials -= 1) };
  // A browser of its own, so that a template that hangs it delays nobody's report.
  const printer = new Printer(settings);
  await using _closing = { [Symbol.asyncDispose]: () => printer.close() };
  await printer.ready();
  requireEssentials((await tryPrinting(printer, source, true)).join(''));
  const margins = [/TRIALPATIENT.* · Born /, /NOT CONFIRMED/, /Page \d+ of/];
  const draftPages = await tryPrinting(printer, source, false);
  if (!draftPages.every((page) => margins.every((line) => line.test(page)))) {
    throw new TemplateError(
      "The template hides the patient's name, the draft mark or the page number. Remove its @page rules.",
    );
  }
  return source;
}

import { sumBy } from 'es-toolkit/math';
import { unzipSync, zipSync, type Unzipped } from 'fflate';
import { TemplateError } from '../fill.ts';
import { reportWord, WORD_BODY } from '../word.ts';
import { refuseManyTags, requireEssentials, trialDocument } from './trial.ts';

const LARGEST_UNPACKED_BYTES = 50_000_000;
/** Each takes about a kilobyte while the template is filled. */
const MOST_XML_TAGS = 100_000;

function unpack(bytes: Buffer): Unzipped {
  let total = 0;
  let parts: Unzipped = {};
  try {
    parts = unzipSync(bytes, { filter: ({ originalSize }) => (total += originalSize) <= LARGEST_UNPACKED_BYTES });
  } catch {
    // Refused below, for having no body.
  }
  if (total > LARGEST_UNPACKED_BYTES) throw new TemplateError('The document unpacks to more than 50 MB.');
  if (!parts[WORD_BODY]) throw new TemplateError('The file is not a Word document. Save it as .docx.');
  return parts;
}

interface Part {
  name: string;
  /** Both are empty for a part that is not XML. */
  xml: string;
  words: string;
}

function readPart([name, content]: [string, Uint8Array]): Part {
  const xml = /\.(xml|rels)$/.test(name) ? new TextDecoder().decode(content) : '';
  return { name, xml, words: xml.replaceAll(/<[^<>]*>/g, '') };
}

/** Chordae would run none of this, but the word processor that opens the report might. */
function refuseActiveContent({ name, xml, words }: Part): void {
  if (/vbaProject|\/(activeX|embeddings)\//i.test(name)) {
    throw new TemplateError('The document holds macros or embedded programs. Remove them.');
  }
  const relationships = xml.match(/<Relationship\s[^<>]*/g) ?? [];
  const linksOutside = relationships.some((each) => /TargetMode=.External/.test(each) && !/\/hyperlink["']/.test(each));
  if (linksOutside || /\b(DDEAUTO|DDE|INCLUDETEXT|INCLUDEPICTURE)\b/.test(xml + words)) {
    throw new TemplateError('The document links to another file. Embed its pictures and detach its Word template.');
  }
  if (/\{\{\s*[@=]/.test(words)) throw new TemplateError('Tags that begin with @ or = are not allowed.');
}

/** Packed again, so that what is stored is exactly what was checked. */
export function checkedWordTemplate(bytes: Buffer): Buffer {
  const parts = unpack(bytes);
  const read = Object.entries(parts).map(readPart);
  for (const part of read) refuseActiveContent(part);
  if (sumBy(read, ({ xml }) => xml.split('<', MOST_XML_TAGS + 2).length - 1) > MOST_XML_TAGS)
    throw new TemplateError(`The document has more than ${MOST_XML_TAGS} XML tags. Make it shorter or simpler.`);
  refuseManyTags(read.map(({ words }) => words).join(' '));
  const template = Buffer.from(zipSync(parts));
  const filled = reportWord(trialDocument(), template, { strict: true });
  const printed: { asText: () => string }[] = filled.getZip().file(/^word\/(document|header\d*|footer\d*)\.xml$/);
  requireEssentials(printed.map((part) => part.asText()).join(''));
  return template;
}

// Changes some attributes of a file and copies the rest byte for byte, which reading and writing it anew would not.
import type { DicomDataset } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { PN_DELIMITER_BYTES, type CharacterDecoder } from '@dcmjs-org/core';
import { isAscii } from 'node:buffer';
import { deflateRawSync } from 'node:zlib';
import type { Original } from '../orthanc/originals.ts';
import {
  ITEM,
  ITEM_END,
  SEQUENCE_END,
  UNDEFINED_LENGTH,
  type ElementHead,
  type ElementReader,
  type Syntax,
} from './element-reader.ts';
import { characterDecoder, DEFAULT_CHARACTERS } from './element-value.ts';
import { DEFLATED, openDataset } from './parse.ts';
import { elementHead, encodeElement, fileStart, UTF_8, withHead, type FileNames } from './write.ts';

const FIRST_TRY_BYTES = 1 << 16;
const IN_CHARACTER_SET = /^(SH|LO|ST|LT|UT|UC|PN)$/;

interface Context {
  syntax: Syntax;
  /** The file's own character set, where its text is being turned into UTF-8. */
  characters: CharacterDecoder | null;
}

/** A tag whose change is undefined is removed. Only the header is held in memory. */
export async function rewriteFile(original: Original, names: FileNames, changes: DicomDataset): Promise<Original> {
  const source = (async function* (): AsyncGenerator<Uint8Array> {
    yield* original.body;
  })();
  const chunks: Uint8Array[] = [];
  let held = 0;
  for (let wanted = names.transferSyntax === DEFLATED ? Infinity : FIRST_TRY_BYTES; ; wanted = held * 4) {
    while (held < Math.min(wanted, original.length)) {
      const { value, done } = await source.next();
      if (done) throw new Error('The image store broke off a file.');
      chunks.push(value);
      held += value.length;
    }
    const start = rewriteStart(Buffer.concat(chunks), held === original.length, names, changes);
    if (!start) continue;
    const body = (async function* (): AsyncGenerator<Uint8Array> {
      yield start;
      yield* source;
    })();
    return { length: original.length - held + start.length, body };
  }
}

/** Undefined if the header runs past these bytes. */
function rewriteStart(bytes: Buffer, isWhole: boolean, names: FileNames, asked: DicomDataset): Buffer | undefined {
  const transcodes = !isAscii(Buffer.from(JSON.stringify(asked)));
  const changes = transcodes ? { ...asked, ...UTF_8 } : asked;
  const elements = new Map<string, Buffer>();
  try {
    const { reader, syntax } = openDataset(bytes);
    const context = { syntax, characters: transcodes ? DEFAULT_CHARACTERS : null };
    const reachedPixels = copyElements(reader, reader.bytes.length - 7, context, elements, TAGS.PixelData);
    if (!reachedPixels && !isWhole) return undefined;
    for (const [tag, element] of Object.entries(changes))
      elements.set(tag, element ? encodeElement(tag, element, syntax) : Buffer.alloc(0));
    const inOrder = [...elements.keys()].toSorted().map((tag) => elements.get(tag)!);
    const dataset = Buffer.concat([...inOrder, reader.bytes.subarray(reader.at)]);
    return Buffer.concat([fileStart(names), names.transferSyntax === DEFLATED ? deflateRawSync(dataset) : dataset]);
  } catch (error) {
    if (isWhole) throw error;
    return undefined;
  }
}

/** Answers whether it met `stopTag` or a later one, which it leaves unread. */
function copyElements(
  reader: ElementReader,
  end: number,
  inherited: Context,
  into: Map<string, Buffer>,
  stopTag: string,
): boolean {
  const context = { ...inherited };
  while (reader.at < end) {
    const start = reader.at;
    const head = reader.head(context.syntax);
    if (head.tag >= stopTag) {
      reader.at = start;
      return true;
    }
    const copy = copyElement(reader, start, head, context);
    // Group lengths would no longer be true, and are optional.
    if (!head.tag.endsWith('0000')) into.set(head.tag, copy);
  }
  return false;
}

function copyElement(reader: ElementReader, start: number, head: ElementHead, context: Context): Buffer {
  const { tag, vr, length, syntax } = head;
  if (tag === TAGS.PixelData && length === UNDEFINED_LENGTH) {
    reader.fragments(syntax);
  } else if (vr === 'SQ' || length === UNDEFINED_LENGTH) {
    const opening = [reader.bytes.subarray(start, reader.at - 4), Buffer.alloc(4, 0xff)];
    return Buffer.concat([...opening, ...copyItems(reader, length, { ...context, syntax })]);
  } else {
    const value = reader.take(length);
    if (context.characters && tag === TAGS.SpecificCharacterSet) {
      context.characters = characterDecoder(value.toString('latin1').split('\\'));
      return encodeElement(tag, UTF_8[tag]!, context.syntax);
    }
    if (context.characters && IN_CHARACTER_SET.test(vr)) {
      const text = context.characters.decode(value, vr === 'PN' ? { delimiters: PN_DELIMITER_BYTES } : {});
      return withHead(tag, vr, Buffer.from(text), context.syntax);
    }
  }
  return reader.bytes.subarray(start, reader.at);
}

/** With delimiters in place of lengths. */
function copyItems(reader: ElementReader, length: number, context: Context): Buffer[] {
  const endOf = (size: number): number => (size === UNDEFINED_LENGTH ? Infinity : reader.at + size);
  const mark = (tag: string, size = 0): Buffer => elementHead(tag, '', size, context.syntax);
  const items: Buffer[] = [];
  for (const end = endOf(length); reader.at < end;) {
    const item = reader.head(context.syntax);
    if (item.tag === SEQUENCE_END) break;
    const elements = new Map<string, Buffer>();
    if (copyElements(reader, endOf(item.length), context, elements, ITEM_END)) reader.head(context.syntax);
    items.push(Buffer.concat([mark(ITEM, UNDEFINED_LENGTH), ...elements.values(), mark(ITEM_END)]));
  }
  return [...items, mark(SEQUENCE_END)];
}

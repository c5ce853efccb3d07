// dcmjs supplies the dictionary and the character sets. Its own reader finds the end of a sequence by searching for a
// byte pattern, which carts' private sequences can defeat, and it does not say where the pixel data lies.
import { numberOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { EXPLICIT_BIG_ENDIAN } from '@chordae/domain/images/encodings.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { lookupTagHex, type CharacterDecoder } from '@dcmjs-org/core';
import { inflateRawSync } from 'node:zlib';
import {
  ElementReader,
  IMPLICIT,
  ITEM,
  ITEM_END,
  SEQUENCE_END,
  UNDEFINED_LENGTH,
  type ElementHead,
  type Syntax,
} from './element-reader.ts';
import { characterDecoder, DEFAULT_CHARACTERS, isBinary, toElement, toLittleEndian } from './element-value.ts';

export type PixelData = { native: Buffer } | { offsetTable: Buffer; fragments: Buffer[] };

export interface DicomHeader {
  transferSyntax: string;
  dataset: DicomDataset;
  /** Views of the file, in little-endian order. Of a file that is cut short, what there is. */
  pixelData: PixelData | null;
}

const IMPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2';
export const DEFLATED = '1.2.840.10008.1.2.1.99';
export const DICOMDIR = '1.2.840.10008.1.3.10';
export const [NOT_DICOM, DISC_INDEX] = ['It is not a DICOM file.', 'It is the index of a disc, not an image.'];
/** Orthanc 1.10 crashes on a file that nests 22 deep. */
const MAX_DEPTH = 16;
/** Text and numbers take many times their size once they are read. A header past this is refused later anyway. */
const MAX_READ_BYTES = 4_000_000;
const MAX_BINARY_BYTES = 250_000_000;
export const HEADER_TOO_LARGE = 'Its header is over the limit of 4 MB.';

/** A reader at the first element after the file's meta information. */
export function openDataset(file: Uint8Array): { reader: ElementReader; syntax: Syntax; transferSyntax: string } {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  if (bytes.toString('latin1', 128, 132) !== 'DICM') throw new Error(NOT_DICOM);
  let reader = new ElementReader(bytes, 132);
  const meta = readMeta(reader);
  if (textOf(meta, 'MediaStorageSOPClassUID') === DICOMDIR) throw new Error(DISC_INDEX);
  const transferSyntax = textOf(meta, 'TransferSyntaxUID');
  if (!transferSyntax) throw new Error('It names no transfer syntax.');
  if (transferSyntax === DEFLATED) reader = new ElementReader(inflate(bytes.subarray(reader.at)), 0);

  const syntax = {
    explicit: transferSyntax !== IMPLICIT_LITTLE_ENDIAN,
    bigEndian: transferSyntax === EXPLICIT_BIG_ENDIAN,
  };
  return { reader, syntax, transferSyntax };
}

/** Everything in a DICOM file up to its pixel data or an earlier tag, with text decoded by the file's character set. */
export function parseHeader(file: Uint8Array, stopTag: string = TAGS.PixelData): DicomHeader {
  const { reader, syntax, transferSyntax } = openDataset(file);
  // Fewer bytes than an element needs are padding.
  const { dataset, stoppedAt } = readDataset(reader, reader.bytes.length - 7, {
    syntax,
    characters: DEFAULT_CHARACTERS,
    depth: 0,
    spend: budget(),
    stopTag,
  });
  return {
    transferSyntax,
    dataset,
    pixelData: stoppedAt?.tag === TAGS.PixelData ? readPixelData(reader, stoppedAt) : null,
  };
}

/** The group's stated length is too often wrong to be used. */
function readMeta(reader: ElementReader): DicomDataset {
  const meta: DicomDataset = {};
  const spend = budget();
  while (reader.bytes[reader.at] === 2 && reader.bytes[reader.at + 1] === 0) {
    const { tag, vr, length } = reader.head({ explicit: true, bigEndian: false });
    const bytes = reader.take(length);
    spend(vr, length);
    meta[tag] = toElement(vr, bytes, DEFAULT_CHARACTERS);
  }
  return meta;
}

function inflate(deflated: Buffer): Buffer {
  try {
    return inflateRawSync(deflated, { maxOutputLength: 250e6 });
  } catch (cause) {
    throw new Error('It is damaged, or inflates to more than the limit of 250 MB.', { cause });
  }
}

function budget(): Context['spend'] {
  let [read, binary] = [0, 0];
  return (vr, length) => {
    if (isBinary(vr)) binary += length;
    else read += length;
    if (read > MAX_READ_BYTES) throw new Error(HEADER_TOO_LARGE);
    if (binary > MAX_BINARY_BYTES) throw new Error('Its binary attributes are over the limit of 250 MB.');
  };
}

interface Context {
  syntax: Syntax;
  characters: CharacterDecoder;
  depth: number;
  stopTag: string;
  spend: (vr: string, length: number) => void;
}

function readDataset(
  reader: ElementReader,
  end: number,
  inherited: Context,
): { dataset: DicomDataset; stoppedAt?: ElementHead } {
  const context = { ...inherited };
  const dataset: DicomDataset = {};
  while (reader.at < end) {
    const head = reader.head(context.syntax);
    const { tag, length, syntax } = head;
    if (context.depth === 0 ? tag >= context.stopTag : tag === ITEM_END) return { dataset, stoppedAt: head };
    if (tag === TAGS.PixelData && length === UNDEFINED_LENGTH) {
      // A compressed icon.
      reader.fragments(syntax);
    } else if (head.vr === 'SQ' || length === UNDEFINED_LENGTH) {
      const Value = readItems(reader, length, { ...context, syntax, depth: context.depth + 1 });
      dataset[tag] = Value.length > 0 ? { vr: 'SQ', Value } : { vr: 'SQ' };
    } else {
      const isSigned =
        !syntax.explicit && lookupTagHex(tag)?.vr === 'xs' && numberOf(dataset, 'PixelRepresentation') === 1;
      const vr = isSigned ? 'SS' : head.vr;
      const bytes = reader.take(length);
      context.spend(vr, length);
      const isGroupLength = tag.endsWith('0000');
      if (!isGroupLength)
        dataset[tag] = toElement(vr, syntax.bigEndian ? toLittleEndian(bytes, vr) : bytes, context.characters);
      if (tag !== TAGS.SpecificCharacterSet) continue;
      context.characters = characterDecoder(bytes.toString('latin1').split('\\'));
      dataset[tag] = { vr: 'CS', Value: ['ISO_IR 192'] };
    }
  }
  return { dataset };
}

function readItems(reader: ElementReader, length: number, context: Context): DicomDataset[] {
  if (context.depth > MAX_DEPTH) throw new Error(`Its sequences are nested more than ${MAX_DEPTH} deep.`);
  const endOf = (size: number): number => (size === UNDEFINED_LENGTH ? Infinity : reader.at + size);
  const items: DicomDataset[] = [];
  for (const end = endOf(length); reader.at < end;) {
    const item = reader.head(context.syntax);
    if (item.tag === SEQUENCE_END) break;
    if (item.tag !== ITEM) throw new Error('One of its sequences is damaged.');
    items.push(readDataset(reader, endOf(item.length), context).dataset);
  }
  return items;
}

function readPixelData(reader: ElementReader, { vr, length, syntax }: ElementHead): PixelData {
  if (length === UNDEFINED_LENGTH) {
    const [offsetTable = Buffer.alloc(0), ...fragments] = reader.fragments(IMPLICIT);
    return { offsetTable, fragments };
  }
  const native = reader.bytes.subarray(reader.at, reader.at + length);
  return { native: syntax.bigEndian ? toLittleEndian(native, vr) : native };
}

/** The pixel data as it lies in the file, without what divides it into fragments. */
export function pixelBytesOf(pixelData: PixelData | null): Buffer[] {
  if (!pixelData) return [];
  return 'native' in pixelData ? [pixelData.native] : pixelData.fragments;
}

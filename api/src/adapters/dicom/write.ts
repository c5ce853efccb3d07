import {
  datasetOf,
  type DicomDataset,
  type DicomElement,
  type PersonNameValue,
} from '@chordae/domain/images/dataset.ts';
import { ITEM, SHORT_LENGTH, type Syntax } from './element-reader.ts';
import { uidFrom } from './uids.ts';

export const EXPLICIT: Syntax = { explicit: true, bigEndian: false };
export const UTF_8: DicomDataset = datasetOf({ SpecificCharacterSet: ['CS', 'ISO_IR 192'] });

export function elementHead(tag: string, vr: string, length: number, { explicit, bigEndian }: Syntax): Buffer {
  const number = (value: number, size: number): Buffer => {
    const bytes = Buffer.alloc(size);
    bytes[bigEndian ? 'writeUIntBE' : 'writeUIntLE'](value, 0, size);
    return bytes;
  };
  const name = [number(parseInt(tag.slice(0, 4), 16), 2), number(parseInt(tag.slice(4), 16), 2)];
  if (!explicit || !vr) return Buffer.concat([...name, number(length, 4)]);
  const size = SHORT_LENGTH.test(vr) ? [number(length, 2)] : [number(0, 2), number(length, 4)];
  return Buffer.concat([...name, Buffer.from(vr), ...size]);
}

/** Values have an even length. */
export function withHead(tag: string, vr: string, value: Uint8Array, syntax: Syntax = EXPLICIT): Buffer {
  const padding = Buffer.alloc(value.length % 2, /^(|UI|O.|UN)$/.test(vr) ? 0 : ' ');
  return Buffer.concat([elementHead(tag, vr, value.length + padding.length, syntax), value, padding]);
}

const NUMBER_ARRAYS: Record<string, { from(values: number[]): { buffer: ArrayBuffer } }> = {
  US: Uint16Array,
  SS: Int16Array,
  UL: Uint32Array,
  SL: Int32Array,
  FL: Float32Array,
  FD: Float64Array,
};

function toText(vr: string, value: NonNullable<DicomElement['Value']>[number]): string {
  if (value === null) return '';
  if (typeof value === 'string') return value;
  // A decimal string has 16 characters at most.
  if (typeof value === 'number') return String(value).length > 16 ? value.toPrecision(10) : String(value);
  const { Alphabetic, Ideographic, Phonetic } = value as PersonNameValue;
  return vr === 'PN' ? [Alphabetic, Ideographic, Phonetic].join('=').replace(/=+$/, '') : '';
}

function valueBytes({ vr, Value = [], InlineBinary }: DicomElement): Buffer {
  if (InlineBinary) return Buffer.from(InlineBinary, 'base64');
  if (vr === 'SQ') return Buffer.concat(Value.map((item) => withHead(ITEM, '', encodeDataset(item as DicomDataset))));
  if (vr === 'AT') return Buffer.from((Value as string[]).join(''), 'hex').swap16();
  const numbers = NUMBER_ARRAYS[vr]?.from(Value as number[]);
  return numbers ? Buffer.from(numbers.buffer) : Buffer.from(Value.map((value) => toText(vr, value)).join('\\'));
}

/** Text is written in UTF-8. Only text may be written in another syntax than explicit little endian. */
export function encodeElement(tag: string, element: DicomElement, syntax: Syntax = EXPLICIT): Buffer {
  return withHead(tag, element.vr, valueBytes(element), syntax);
}

export function encodeDataset(dataset: DicomDataset): Buffer {
  const tags = Object.keys(dataset).toSorted();
  return Buffer.concat(tags.flatMap((tag) => (dataset[tag] ? [encodeElement(tag, dataset[tag])] : [])));
}

export interface FileNames {
  sopClassUid: string;
  sopInstanceUid: string;
  transferSyntax: string;
}

/** What stands before a file's data set. */
export function fileStart({ sopClassUid, sopInstanceUid, transferSyntax }: FileNames): Buffer {
  const meta = encodeDataset({
    '00020001': { vr: 'OB', InlineBinary: 'AAE=' },
    '00020002': { vr: 'UI', Value: [sopClassUid] },
    '00020003': { vr: 'UI', Value: [sopInstanceUid] },
    '00020010': { vr: 'UI', Value: [transferSyntax] },
    '00020012': { vr: 'UI', Value: [uidFrom('Chordae')] },
    '00020013': { vr: 'SH', Value: ['CHORDAE'] },
  });
  const groupLength = encodeElement('00020000', { vr: 'UL', Value: [meta.length] });
  return Buffer.concat([Buffer.alloc(128), Buffer.from('DICM'), groupLength, meta]);
}

/** A whole file, in explicit little endian. */
export const part10File = (names: FileNames, dataset: DicomDataset): Buffer =>
  Buffer.concat([fileStart(names), encodeDataset(dataset)]);

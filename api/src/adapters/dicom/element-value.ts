import type { DicomElement, PersonNameValue } from '@chordae/domain/images/dataset.ts';
import {
  createLatin1Decoder,
  log,
  PN_DELIMITER_BYTES,
  resolveCharsetDecoder,
  type CharacterDecoder,
} from '@dcmjs-org/core';
import { tagOf } from './element-reader.ts';

// Its warnings quote the text that it decodes, which may be a patient's name.
log.setLevel('silent');

export const DEFAULT_CHARACTERS = createLatin1Decoder();

/** An unknown character set matters only to text that needs it. */
export function characterDecoder(terms: string[]): CharacterDecoder {
  try {
    return resolveCharsetDecoder(terms) ?? DEFAULT_CHARACTERS;
  } catch {
    return {
      decode(bytes) {
        if (bytes.every((byte) => byte < 0x80 && byte !== 0x1b)) return DEFAULT_CHARACTERS.decode(bytes);
        throw new Error(`Its character set, ${terms.join('\\')}, is not known.`);
      },
    };
  }
}

type Value = NonNullable<DicomElement['Value']>[number];

const finite = (value: number): number | null => (Number.isFinite(value) ? value : null);

/** Each binary number's size, and how to read it once it is in little-endian order. */
const NUMBERS: Record<string, [size: number, read: (bytes: Buffer, at: number) => Value]> = {
  US: [2, (bytes, at) => bytes.readUInt16LE(at)],
  SS: [2, (bytes, at) => bytes.readInt16LE(at)],
  UL: [4, (bytes, at) => bytes.readUInt32LE(at)],
  SL: [4, (bytes, at) => bytes.readInt32LE(at)],
  UV: [8, (bytes, at) => String(bytes.readBigUInt64LE(at))],
  SV: [8, (bytes, at) => String(bytes.readBigInt64LE(at))],
  FL: [4, (bytes, at) => finite(bytes.readFloatLE(at))],
  FD: [8, (bytes, at) => finite(bytes.readDoubleLE(at))],
  AT: [4, (bytes, at) => tagOf(bytes.readUInt16LE(at), bytes.readUInt16LE(at + 2))],
};
const SWAPS = [
  [/^(US|SS|AT|OW)$/, 'swap16', 2],
  [/^(UL|SL|FL|OF|OL)$/, 'swap32', 4],
  [/^(UV|SV|FD|OD|OV)$/, 'swap64', 8],
] as const;
const TEXT = /^(A[ES]|CS|D[AST]|IS|L[OT]|PN|S[HT]|TM|U[CIRT])$/;
const UNDIVIDED_TEXT = /^(LT|ST|UT|UR)$/;

export const isBinary = (vr: string): boolean => !NUMBERS[vr] && !TEXT.test(vr);

export function toLittleEndian(bytes: Buffer, vr: string): Buffer {
  const [, swap, size] = SWAPS.find(([vrs]) => vrs.test(vr)) ?? [];
  return swap && size ? Buffer.from(bytes.subarray(0, bytes.length - (bytes.length % size)))[swap]() : bytes;
}

/** One element in the DICOM JSON model, from its value's bytes in little-endian order. */
export function toElement(vr: string, bytes: Buffer, characters: CharacterDecoder): DicomElement {
  const [size, read] = NUMBERS[vr] ?? [];
  let Value: Value[];
  if (size && read) {
    Value = Array.from({ length: Math.floor(bytes.length / size) }, (_, index) => read(bytes, index * size));
  } else if (TEXT.test(vr)) {
    const text = characters.decode(bytes, vr === 'PN' ? { delimiters: PN_DELIMITER_BYTES } : {}).replaceAll('\0', '');
    Value = UNDIVIDED_TEXT.test(vr) ? [text.trimEnd() || null] : text.split('\\').map((one) => toValue(vr, one.trim()));
  } else {
    return bytes.length > 0 ? { vr, InlineBinary: bytes.toString('base64') } : { vr };
  }
  return Value.some((value) => value !== null) ? { vr, Value } : { vr };
}

function toValue(vr: string, text: string): Value {
  if (!text) return null;
  // A cart set to a European language may write a decimal comma.
  if (vr === 'DS' || vr === 'IS') return finite(Number(text.replace(',', '.')));
  if (vr !== 'PN') return text;
  const [Alphabetic, Ideographic, Phonetic] = text.split('=');
  const name: PersonNameValue = { Alphabetic, Ideographic, Phonetic };
  return Object.fromEntries(Object.entries(name).filter(([, group]) => group));
}

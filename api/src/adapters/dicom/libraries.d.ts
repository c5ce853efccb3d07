// These libraries ship no usable types. This is the part of each that we use.
declare module '@dcmjs-org/core' {
  export interface CharacterDecoder {
    decode(bytes: Uint8Array, options?: { delimiters?: Set<number> }): string;
  }
  export const log: { setLevel(level: 'silent'): void };
  export const DicomMetaDictionary: { nameMap: Record<string, { tag: string; vr: string } | undefined> };
  export const PN_DELIMITER_BYTES: Set<number>;
  export function createLatin1Decoder(): CharacterDecoder;
  export function resolveCharsetDecoder(terms: string[]): CharacterDecoder | null;
  export function lookupTagHex(tag: string): { vr: string; name: string } | undefined;
}

declare module 'jpeg-lossless-decoder-js' {
  export class Decoder {
    decompress(jpeg: ArrayBuffer, offset: number, length: number): ArrayBuffer;
  }
}

import { numbersOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';

const MAX_ENTRIES = 65_536;

/** One channel's 8-bit level for every stored value. */
export function readPaletteChannel(dataset: DicomDataset, channel: 'Red' | 'Green' | 'Blue'): Uint8Array {
  const [count = 0, firstMapped = 0, bits = 16] = numbersOf(dataset, `${channel}PaletteColorLookupTableDescriptor`);
  const plain = dataset[TAGS[`${channel}PaletteColorLookupTableData`]];
  const segmented = dataset[TAGS[`Segmented${channel}PaletteColorLookupTableData`]];
  const bytes = Buffer.from(plain?.InlineBinary ?? segmented?.InlineBinary ?? '', 'base64');
  const entryCount = count & 0xffff || MAX_ENTRIES;
  const isBytes = plain?.InlineBinary ? bytes.length < entryCount * 2 && bits === 8 : bits === 8;
  const units = isBytes ? [...bytes] : Array.from({ length: bytes.length >> 1 }, (_, at) => bytes.readUInt16LE(at * 2));
  const entries = plain?.InlineBinary
    ? units
    : units.length > 0
      ? expandSegments(units)
      : numbersOf(dataset, `${channel}PaletteColorLookupTableData`);
  if (entries.length === 0) throw new Error('Its colour palette is missing.');
  // Carts put 8-bit levels in either byte of a 16-bit entry, whatever the descriptor says.
  const shift = entries.some((entry) => entry > 255) ? 8 : 0;
  return new Uint8Array(MAX_ENTRIES).map(
    (_, stored) => entries[Math.min(Math.max(stored - firstMapped, 0), entries.length - 1)]! >> shift,
  );
}

const [DISCRETE, LINEAR, INDIRECT] = [0, 1, 2];

/** DICOM PS3.3 C.7.9.2. */
export function expandSegments(words: number[]): number[] {
  const entries: number[] = [];
  let steps = 0;
  const expand = (start: number, segmentCount: number, isCopy: boolean): void => {
    for (
      let at = start, left = segmentCount;
      left > 0 && at + 1 < words.length && entries.length < MAX_ENTRIES;
      left--
    ) {
      const [kind, length = 0, first = 0, second = 0] = words.slice(at, at + 4);
      if (++steps > 4 * MAX_ENTRIES) throw new Error('Its segmented colour palette is damaged.');
      if (kind === DISCRETE) {
        for (const entry of words.slice(at + 2, at + 2 + length)) entries.push(entry);
        at += 2 + length;
      } else if (kind === LINEAR && entries.length > 0) {
        const from = entries.at(-1)!;
        for (let step = 1; step <= length; step++) entries.push(Math.round(from + ((first - from) * step) / length));
        at += 3;
      } else if (kind === INDIRECT && !isCopy) {
        const byteOffset = first + second * 0x10000;
        expand(byteOffset >>> 1, length, true);
        at += 4;
      } else {
        throw new Error('Its segmented colour palette is damaged.');
      }
    }
  };
  expand(0, Infinity, false);
  return entries;
}

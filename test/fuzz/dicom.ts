import { ITEM, SEQUENCE_END, UNDEFINED_LENGTH } from '@chordae/api/adapters/dicom/element-reader.ts';
import { parseHeader, type DicomHeader } from '@chordae/api/adapters/dicom/parse.ts';
import { elementHead, encodeDataset, EXPLICIT, fileStart, withHead } from '@chordae/api/adapters/dicom/write.ts';
import { datasetOf, textOf, type DicomDataset, type DicomElement } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { mutated, NUMBERS, WORDS, type Dice } from './mutate.ts';

const SAME_EACH_TIME = datasetOf({
  StudyInstanceUID: ['UI', '2.25.1'],
  SeriesInstanceUID: ['UI', '2.25.2'],
  SOPInstanceUID: ['UI', '2.25.3'],
  ContentDate: ['DA', '20260302'],
  ContentTime: ['TM', '093000'],
});
const TEXTS = [
  ...WORDS,
  '00000000',
  '99999999',
  '20260230',
  '256199',
  '-9999',
  'x'.repeat(300),
  '^^^^^^=^=^=^',
  'PALETTE COLOR',
  'YBR_FULL_422',
  'MONOCHROME1',
  'RGB',
  'NUM',
  'CT',
];

/** The file must be in explicit little endian, compressed or not. */
export function seedOf(file: Uint8Array): DicomHeader {
  const header = parseHeader(file);
  return { ...header, dataset: { ...header.dataset, ...SAME_EACH_TIME } };
}

export function fileOf({ dataset, transferSyntax, pixelData }: DicomHeader): Buffer {
  const names = {
    sopClassUid: textOf(dataset, 'SOPClassUID') ?? '',
    sopInstanceUid: textOf(dataset, 'SOPInstanceUID') ?? '',
  };
  const parts = [fileStart({ ...names, transferSyntax }), encodeDataset(dataset)];
  if (pixelData && 'native' in pixelData) parts.push(withHead(TAGS.PixelData, 'OW', pixelData.native));
  else if (pixelData) {
    parts.push(elementHead(TAGS.PixelData, 'OB', UNDEFINED_LENGTH, EXPLICIT));
    for (const item of [pixelData.offsetTable, ...pixelData.fragments]) parts.push(withHead(ITEM, '', item));
    parts.push(elementHead(SEQUENCE_END, '', 0, EXPLICIT));
  }
  return Buffer.concat(parts);
}

function holders(dataset: DicomDataset): [DicomDataset, string][] {
  return Object.entries(dataset).flatMap(([tag, element]): [DicomDataset, string][] => [
    [dataset, tag],
    ...(element?.vr === 'SQ' ? ((element.Value ?? []) as DicomDataset[]).flatMap(holders) : []),
  ]);
}

function oddElement(dice: Dice, element: DicomElement | undefined): DicomElement | undefined {
  const { vr = 'LO', Value = [], InlineBinary } = element ?? {};
  const numbers = Array.from({ length: dice.pick([1, 1, 2, 3]) }, () => dice.pick(NUMBERS));
  return dice.pick<() => DicomElement | undefined>([
    () => undefined,
    () => ({ vr }),
    () => ({ vr: /^(US|SS|UL|SL|FL|FD|DS|IS)$/.test(vr) ? vr : 'DS', Value: numbers }),
    () => ({ vr: 'FD', Value: numbers }),
    () => ({ vr: dice.pick(['LO', 'PN', 'UT']), Value: [dice.pick(TEXTS)] }),
    () => ({ vr: 'SQ', Value: [{}] }),
    () => ({ vr, Value: Array.from({ length: 20 }, () => Value.slice(0, 2)).flat() }),
    () => ({ vr: 'OW', InlineBinary: mutated(dice, Buffer.from(InlineBinary ?? 'AAAA', 'base64')).toString('base64') }),
  ])();
}

/** A well-formed file with an attribute that is missing, extreme, of the wrong kind or out of place. */
function withOddAttributes(dice: Dice, seed: DicomHeader): DicomHeader {
  const dataset = dice.repeat(structuredClone(seed.dataset), (changing) => {
    const [holder, present] = dice.pick(holders(changing));
    const tag =
      dice.below(4) > 0 ? present : dice.pick(Object.values(TAGS).filter((each) => each > '0003' && each < '7F'));
    holder[tag] = oddElement(dice, holder[tag]);
    return changing;
  });
  return { ...seed, dataset };
}

export function withDamagedPixels(dice: Dice, seed: DicomHeader): DicomHeader {
  const { pixelData } = seed;
  if (!pixelData) return withOddAttributes(dice, seed);
  if ('native' in pixelData) return { ...seed, pixelData: { native: mutated(dice, pixelData.native) } };
  const parts = [pixelData.offsetTable, ...pixelData.fragments];
  const at = dice.below(8) > 0 ? 1 + dice.below(parts.length - 1) : 0;
  const [offsetTable, ...fragments] = parts.with(at, mutated(dice, parts[at]!));
  return { ...seed, pixelData: { offsetTable: offsetTable!, fragments } };
}

export function damagedFile(dice: Dice, seed: DicomHeader): Buffer {
  return dice.pick([
    () => fileOf(withOddAttributes(dice, seed)),
    () => fileOf(withDamagedPixels(dice, seed)),
    () => Buffer.concat([Buffer.alloc(128), mutated(dice, fileOf(seed).subarray(128))]),
  ])();
}

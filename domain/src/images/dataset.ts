import { TAGS, type Keyword } from './tags.ts';

export interface PersonNameValue {
  Alphabetic?: string;
  Ideographic?: string;
  Phonetic?: string;
}

export interface DicomElement {
  vr: string;
  Value?: (string | number | PersonNameValue | DicomDataset | null)[];
  InlineBinary?: string;
  BulkDataURI?: string;
}

/** The DICOM JSON model of PS3.18 annex F: elements by their eight-digit tag. */
export interface DicomDataset {
  [tag: string]: DicomElement | undefined;
}

function valuesOf(dataset: DicomDataset, keyword: Keyword): NonNullable<DicomElement['Value']> {
  return dataset[TAGS[keyword]]?.Value ?? [];
}

/** The first value, or null where it is absent or blank. */
export function textOf(dataset: DicomDataset, keyword: Keyword): string | null {
  const [value] = valuesOf(dataset, keyword);
  return typeof value === 'string' || typeof value === 'number' ? String(value).trim() || null : null;
}

export function textsOf(dataset: DicomDataset, keyword: Keyword): string[] {
  return valuesOf(dataset, keyword).filter((value) => typeof value === 'string');
}

export function numbersOf(dataset: DicomDataset, keyword: Keyword): number[] {
  return valuesOf(dataset, keyword).filter((value) => typeof value === 'number');
}

export function numberOf(dataset: DicomDataset, keyword: Keyword): number | null {
  return numbersOf(dataset, keyword)[0] ?? null;
}

/** Carts write 0 for a rate, size or count that they do not know. */
export function positiveOf(dataset: DicomDataset, keyword: Keyword): number | null {
  const value = numberOf(dataset, keyword);
  return value !== null && value > 0 ? value : null;
}

export function itemsOf(dataset: DicomDataset, keyword: Keyword): DicomDataset[] {
  return dataset[TAGS[keyword]]?.vr === 'SQ' ? (valuesOf(dataset, keyword) as DicomDataset[]) : [];
}

/** Enhanced multi-frame files keep in a functional group what others keep at the top. Frames count from 0. */
export function groupOf(dataset: DicomDataset, group: Keyword, frame = 0): DicomDataset {
  const own = itemsOf(dataset, 'PerFrameFunctionalGroupsSequence')[frame] ?? {};
  const [shared = {}] = itemsOf(dataset, 'SharedFunctionalGroupsSequence');
  return itemsOf(own, group)[0] ?? itemsOf(shared, group)[0] ?? dataset;
}

export function personNameOf(dataset: DicomDataset, keyword: Keyword): PersonNameValue {
  const [value] = dataset[TAGS[keyword]]?.vr === 'PN' ? valuesOf(dataset, keyword) : [];
  return (value as PersonNameValue | null | undefined) ?? {};
}

type WrittenElement = [vr: string, ...values: (NonNullable<DicomElement['Value']>[number] | undefined)[]];

/** Builds a dataset from keywords, as in `{ Modality: ['CS', 'US'] }`. Missing values leave their element empty. */
export function datasetOf(elements: Partial<Record<Keyword, WrittenElement>>): DicomDataset {
  return Object.fromEntries(
    Object.entries(elements).map(([keyword, [vr, ...values]]) => {
      const Value = values.filter((value) => value !== null && value !== undefined);
      return [TAGS[keyword as Keyword], Value.length > 0 ? { vr, Value } : { vr }];
    }),
  );
}

import type { DicomDataset, DicomElement } from '@chordae/domain/images/dataset.ts';

const MAX_INLINE_CHARACTERS = 4096;

/** The dataset with each large binary value replaced by its path, such as `54000100.0.54001010`. */
export function withoutBulkData(dataset: DicomDataset, parent = ''): DicomDataset {
  return mapElements(dataset, (element, tag) => {
    const path = parent + tag;
    if ((element.InlineBinary?.length ?? 0) > MAX_INLINE_CHARACTERS) return { vr: element.vr, BulkDataURI: path };
    return mapItems(element, (item, index) => withoutBulkData(item, `${path}.${index}.`));
  });
}

export function withBulkDataAt(dataset: DicomDataset, address: string): DicomDataset {
  return mapElements(dataset, (element) =>
    element.BulkDataURI
      ? { ...element, BulkDataURI: `${address}/${element.BulkDataURI}` }
      : mapItems(element, (item) => withBulkDataAt(item, address)),
  );
}

export function elementAt(dataset: DicomDataset, [tag = '', index, ...rest]: string[]): DicomElement | undefined {
  const element = Object.hasOwn(dataset, tag) ? dataset[tag] : undefined;
  if (index === undefined) return element;
  const item = element?.vr === 'SQ' ? element.Value?.[Number(index)] : undefined;
  return item ? elementAt(item as DicomDataset, rest) : undefined;
}

function mapElements(
  dataset: DicomDataset,
  change: (element: DicomElement, tag: string) => DicomElement,
): DicomDataset {
  return Object.fromEntries(Object.entries(dataset).map(([tag, element]) => [tag, element && change(element, tag)]));
}

function mapItems(element: DicomElement, change: (item: DicomDataset, index: number) => DicomDataset): DicomElement {
  if (element.vr !== 'SQ' || !element.Value) return element;
  return { ...element, Value: element.Value.map((item, index) => change((item ?? {}) as DicomDataset, index)) };
}

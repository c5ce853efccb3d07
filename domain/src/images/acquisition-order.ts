export interface Acquired {
  modality: string | null;
  seriesInstanceUid: string | null;
  seriesNumber: number | null;
  instanceId: number | null;
  contentTime: string | null;
}

const compareText = (left: string, right: string): number => Number(left > right) - Number(left < right);
const compareNumbers = (left: number | null, right: number | null): number =>
  (left ?? Number.MAX_SAFE_INTEGER) - (right ?? Number.MAX_SAFE_INTEGER);

/**
 * Clock time decides, since carts put stills and loops in separate series and may number each from 1. A file without
 * a time stays behind the one numbered before it, and the slices of a scan stay together. Ties keep the given order.
 */
export function inAcquisitionOrder<File extends Acquired>(files: readonly File[]): File[] {
  const isSlice = (file: File): boolean => file.modality === 'CT' || file.modality === 'MR';
  const stackOf = (file: File): string => (isSlice(file) ? (file.seriesInstanceUid ?? '') : '');
  const numbered = files.toSorted(
    (left, right) =>
      compareNumbers(left.seriesNumber, right.seriesNumber) ||
      compareText(stackOf(left), stackOf(right)) ||
      compareNumbers(left.instanceId, right.instanceId),
  );
  let time = '';
  return numbered
    .map((file, index) => {
      const continuesStack = isSlice(file) && numbered[index - 1]?.seriesInstanceUid === file.seriesInstanceUid;
      if (!continuesStack) time = file.contentTime ?? time;
      return { file, time };
    })
    .sort((left, right) => compareText(left.time, right.time))
    .map(({ file }) => file);
}

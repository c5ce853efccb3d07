import { groupOf, numberOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import type { Layout } from './layout.ts';

export type Stored = Uint8Array | Uint16Array;

export const storedIn = (data: Buffer, { bitsAllocated }: Layout): Stored =>
  bitsAllocated === 16 ? new Uint16Array(new Uint8Array(data).buffer) : data;

/** From a sample's stored bits to the value that they stand for. Frames count from 0. */
export function rescaleOf(dataset: DicomDataset, layout: Layout, frame = 0): (stored: number) => number {
  const rescale = groupOf(dataset, 'PixelValueTransformationSequence', frame);
  const [slope, intercept] = [numberOf(rescale, 'RescaleSlope') || 1, numberOf(rescale, 'RescaleIntercept') ?? 0];
  const unused = 32 - layout.bitsStored;
  return (stored: number) =>
    (layout.signed ? (stored << unused) >> unused : (stored << unused) >>> unused) * slope + intercept;
}

/** To the nearest whole number, which is as fine as a Hounsfield unit is. */
export function rescaled(stored: Stored, valueOf: (stored: number) => number): Int16Array {
  const values = new Int16Array(stored.length);
  for (let at = 0; at < stored.length; at++) {
    values[at] = Math.min(32_767, Math.max(-32_768, Math.round(valueOf(stored[at]!))));
  }
  return values;
}

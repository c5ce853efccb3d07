import { numberOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';

/** How a file's samples are laid out, by its Image Pixel module. */
export interface Layout {
  rows: number;
  columns: number;
  samplesPerPixel: number;
  bitsAllocated: number;
  bitsStored: number;
  signed: boolean;
  planar: boolean;
  photometric: string;
}

/** One decoded frame: every pixel's samples together, of 8 bits or of 16 in little-endian order. */
export interface Samples {
  data: Buffer;
  /** Decoders of some formats turn YBR into RGB themselves. */
  photometric: string;
}

export function readLayout(dataset: DicomDataset): Layout {
  const bitsAllocated = numberOf(dataset, 'BitsAllocated') ?? 8;
  const samplesPerPixel = numberOf(dataset, 'SamplesPerPixel') ?? 1;
  if (![8, 16].includes(bitsAllocated) || ![1, 3].includes(samplesPerPixel)) {
    throw new Error(`Pixels of ${samplesPerPixel} samples of ${bitsAllocated} bits are not supported.`);
  }
  return {
    rows: numberOf(dataset, 'Rows') ?? 0,
    columns: numberOf(dataset, 'Columns') ?? 0,
    samplesPerPixel,
    bitsAllocated,
    bitsStored: Math.min(numberOf(dataset, 'BitsStored') || bitsAllocated, bitsAllocated),
    signed: numberOf(dataset, 'PixelRepresentation') === 1,
    planar: numberOf(dataset, 'PlanarConfiguration') === 1,
    photometric: textOf(dataset, 'PhotometricInterpretation') ?? (samplesPerPixel === 3 ? 'RGB' : 'MONOCHROME2'),
  };
}

export function frameBytes({ rows, columns, samplesPerPixel, bitsAllocated }: Layout): number {
  return (rows * columns * samplesPerPixel * bitsAllocated) / 8;
}

export function toPlanes(data: Buffer, { samplesPerPixel, bitsAllocated }: Layout): Buffer {
  const width = bitsAllocated / 8;
  const planes = Buffer.alloc(data.length);
  let to = 0;
  for (let sample = 0; sample < samplesPerPixel; sample++) {
    for (let from = sample * width; from < data.length; from += samplesPerPixel * width) {
      for (let byte = 0; byte < width; byte++) planes[to++] = data[from + byte]!;
    }
  }
  return planes;
}

export function interleave(planes: Buffer, { rows, columns, samplesPerPixel, bitsAllocated }: Layout): Buffer {
  if (samplesPerPixel === 1) return planes;
  const [pixels, width] = [rows * columns, bitsAllocated / 8];
  const data = Buffer.alloc(planes.length);
  for (let sample = 0; sample < samplesPerPixel; sample++) {
    for (let byte = 0; byte < width; byte++) {
      for (let pixel = 0; pixel < pixels; pixel++) {
        data[(pixel * samplesPerPixel + sample) * width + byte] = planes[(sample * pixels + pixel) * width + byte]!;
      }
    }
  }
  return data;
}

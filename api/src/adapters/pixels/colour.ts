import { groupOf, numberOf, positiveOf, textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import type { Layout, Samples } from './layout.ts';
import { readPaletteChannel } from './palette.ts';
import { rescaleOf, storedIn, type Stored } from './rescale.ts';

/** A frame as it is shown: 8-bit grey or RGB. */
export interface Bitmap {
  data: Uint8Array;
  channels: 1 | 3;
}

/** The step from decoded samples to what the reader sees. Tables are built on the first frame and serve them all. */
export function colourStep(dataset: DicomDataset, layout: Layout): (samples: Samples) => Bitmap {
  let palette: Uint8Array[] | undefined;
  let greys: Uint8Array | undefined;
  return ({ data, photometric }) => {
    const stored = storedIn(data, layout);
    if (layout.samplesPerPixel === 3) {
      const bytes =
        stored instanceof Uint16Array
          ? new Uint8Array(stored.map((value) => value >> Math.max(layout.bitsStored - 8, 0)))
          : stored;
      if (photometric === 'RGB') return { data: bytes, channels: 3 };
      if (/^YBR_(FULL|PARTIAL)/.test(photometric))
        return { data: ybrToRgb(bytes, photometric.includes('PARTIAL')), channels: 3 };
    } else if (photometric === 'PALETTE COLOR') {
      palette ??= (['Red', 'Green', 'Blue'] as const).map((channel) => readPaletteChannel(dataset, channel));
      return { data: lookUp(stored, palette), channels: 3 };
    } else if (photometric.startsWith('MONOCHROME')) {
      greys ??= greyTable(dataset, layout, stored);
      return { data: lookUp(stored, [greys]), channels: 1 };
    }
    throw new Error(
      `Its colour model, ${photometric} with ${layout.samplesPerPixel} samples a pixel, is not supported.`,
    );
  };
}

/** True where decoded 8-bit samples already are what the reader sees. */
export function isShownAsDecoded(dataset: DicomDataset, layout: Layout): boolean {
  return (
    layout.samplesPerPixel === 3 ||
    (layout.photometric === 'MONOCHROME2' &&
      !isInverted(dataset, layout) &&
      !layout.signed &&
      !readWindow(dataset, layout))
  );
}

function isInverted(dataset: DicomDataset, layout: Layout): boolean {
  return layout.photometric === 'MONOCHROME1' || textOf(dataset, 'PresentationLUTShape') === 'INVERSE';
}

function lookUp(stored: Stored, tables: Uint8Array[]): Uint8Array {
  const channels = tables.length;
  const data = new Uint8Array(stored.length * channels);
  tables.forEach((table, channel) => {
    for (let pixel = 0; pixel < stored.length; pixel++) data[pixel * channels + channel] = table[stored[pixel]!]!;
  });
  return data;
}

/** The inverse of the equations in DICOM PS3.3 C.7.6.3.1.2. */
function ybrToRgb(ybr: Uint8Array, isPartial: boolean): Uint8Array {
  const rgb = new Uint8ClampedArray(ybr.length);
  const [black, lumaGain, chromaGain] = isPartial ? [16, 255 / 219, 255 / 224] : [0, 1, 1];
  for (let at = 0; at < ybr.length; at += 3) {
    const y = (ybr[at]! - black) * lumaGain;
    const cb = (ybr[at + 1]! - 128) * chromaGain;
    const cr = (ybr[at + 2]! - 128) * chromaGain;
    rgb[at] = y + 1.402 * cr;
    rgb[at + 1] = y - 0.344136 * cb - 0.714136 * cr;
    rgb[at + 2] = y + 1.772 * cb;
  }
  return new Uint8Array(rgb.buffer);
}

/** An 8-bit ultrasound image is the cart's own screen, to which a window adds nothing. */
function readWindow(dataset: DicomDataset, layout: Layout): { centre: number; width: number } | null {
  if (textOf(dataset, 'Modality') === 'US' && layout.bitsStored <= 8) return null;
  const holder = groupOf(dataset, 'FrameVOILUTSequence');
  const [centre, width] = [numberOf(holder, 'WindowCenter'), positiveOf(holder, 'WindowWidth')];
  return centre === null || width === null ? null : { centre, width };
}

function greyTable(dataset: DicomDataset, layout: Layout, firstFrame: Stored): Uint8Array {
  const valueOf = rescaleOf(dataset, layout);
  let [black, white] = [Infinity, -Infinity];
  const window = readWindow(dataset, layout);
  if (window) {
    // DICOM PS3.3 C.11.2.1.2.1 for whole numbers, and C.11.2.1.3.2 for a window narrower than one.
    [black, white] = [window.centre - window.width / 2, window.centre + window.width / 2 - (window.width < 1 ? 0 : 1)];
  } else {
    const largest = 2 ** layout.bitsStored - 1;
    const extremes = layout.signed ? [largest >> 1, (largest >> 1) + 1] : [0, largest];
    for (const stored of layout.bitsStored <= 8 ? extremes : firstFrame) {
      black = Math.min(black, valueOf(stored));
      white = Math.max(white, valueOf(stored));
    }
  }
  const inverted = isInverted(dataset, layout);
  const table = new Uint8ClampedArray(2 ** layout.bitsAllocated).map((_, stored) => {
    const level = ((valueOf(stored) - black) / Math.max(white - black, Number.EPSILON)) * 255;
    return inverted ? 255 - level : level;
  });
  return new Uint8Array(table.buffer);
}

import { numberOf, textOf, type DicomDataset } from './dataset.ts';
import { frameCountOf, IMAGE_LIMITS } from './image-facts.ts';

export const EXPLICIT_LITTLE_ENDIAN = '1.2.840.10008.1.2.1';
export const EXPLICIT_BIG_ENDIAN = '1.2.840.10008.1.2.2';

// By what follows 1.2.840.10008.1.2 in the Transfer Syntax UID.
const ENCODINGS = {
  native: /^(|\.1|\.1\.99|\.2)$/,
  rle: /^\.5$/,
  jpeg: /^\.4\.(50|51|55)$/,
  jpegLossless: /^\.4\.(57|70)$/,
  jpegLs: /^\.4\.8[01]$/,
  jpeg2000: /^\.4\.9[01]$/,
  highThroughputJpeg2000: /^\.4\.20[123]$/,
  jpegXl: /^\.4\.11[02]$/,
  recompressedJpeg: /^\.4\.111$/,
  video: /^\.4\.10[0-8](\.1)?$/,
};
export type Encoding = keyof typeof ENCODINGS;

export function encodingOf(transferSyntax: string): Encoding | null {
  const [, ending] = /^1\.2\.840\.10008\.1\.2((?:\.\d+)*)$/.exec(transferSyntax) ?? [];
  if (ending === undefined) return null;
  return (Object.keys(ENCODINGS) as Encoding[]).find((encoding) => ENCODINGS[encoding].test(ending)) ?? null;
}

export function isStructuredReport(sopClassUid: string): boolean {
  const isKeyObjectSelection = sopClassUid.endsWith('.88.59');
  return sopClassUid.startsWith('1.2.840.10008.5.1.4.1.1.88.') && !isKeyObjectSelection;
}

const MAX_CLIP_PIXELS = 4e9;

/** Why a file cannot be shown, as far as its header tells. */
export function problemInHeader(dataset: DicomDataset, transferSyntax: string): string | null {
  const [rows, columns] = [numberOf(dataset, 'Rows'), numberOf(dataset, 'Columns')];
  if (!rows || !columns) {
    const sopClass = textOf(dataset, 'SOPClassUID') ?? '';
    if (sopClass.startsWith('1.2.840.10008.5.1.4.1.1.9.')) return 'This is a waveform, not an image.';
    return 'This file holds no image.';
  }
  if (![rows, columns].every((side) => Number.isInteger(side) && side > 0))
    return `Its size, ${columns} by ${rows} pixels, is not possible.`;
  if (!encodingOf(transferSyntax)) return `Its transfer syntax, ${transferSyntax}, is not supported.`;
  if (Math.max(rows, columns) > IMAGE_LIMITS.side) {
    return `At ${columns} by ${rows} pixels, it is over the limit of ${IMAGE_LIMITS.side} a side.`;
  }
  const frames = frameCountOf(dataset);
  const maxFrames = Math.min(IMAGE_LIMITS.frames, Math.floor(MAX_CLIP_PIXELS / (rows * columns)));
  return frames > maxFrames ? `It has ${frames} frames, and the limit at its size is ${maxFrames}.` : null;
}

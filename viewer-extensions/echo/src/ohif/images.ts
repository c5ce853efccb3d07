import type { CtWindow } from '@chordae/domain/ct/windows.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { STACK_HANDLER } from './ids.ts';
import type { Cornerstone, DisplaySet } from './types.ts';

// Cornerstone is given pixels that the API has already decoded, so that an image is the same picture everywhere,
// whatever its transfer syntax. It is given no calibration: ours is used.

/** Pictures of one size to step through: the frames of a clip, or one plane of a CT series. */
export interface ImageSource {
  id: string;
  clip: Clip;
  count: number;
  rows: number;
  columns: number;
  /** A pixel's size in the viewport's world. */
  spacing: [across: number, down: number];
  /** Null for pictures in colour. */
  window: CtWindow | null;
  /** RGBA, or with a window one value a pixel. Frames count from 1. */
  read: (frame: number) => Promise<Uint8Array | Int16Array>;
}

const SCHEME = 'chordae';
const ABOVE_OHIFS_PROVIDERS = 20_000;
const FULL_RANGE: CtWindow = { level: 128, width: 256 };
const COLOUR = { samplesPerPixel: 3, photometricInterpretation: 'RGB', bits: 8, pixelRepresentation: 0 };
const VALUES = { samplesPerPixel: 1, photometricInterpretation: 'MONOCHROME2', bits: 16, pixelRepresentation: 1 };

const frames = new Map<string, { source: ImageSource; frame: number }>();

export const imageIdOf = (source: ImageSource, frame: number): string => `${SCHEME}:${source.id}/${frame}`;

export function displaySetOf(source: ImageSource): DisplaySet {
  const imageIds = Array.from({ length: source.count }, (_: unknown, index: number) => imageIdOf(source, index + 1));
  imageIds.forEach((imageId: string, index: number) => frames.set(imageId, { source, frame: index + 1 }));
  const instance = instanceOf(source, 1);
  return {
    ...instance,
    displaySetInstanceUID: source.id,
    SOPClassHandlerId: STACK_HANDLER,
    instances: [instance],
    imageIds,
  };
}

export function forgetImages(): void {
  frames.clear();
}

export function serveImages(cornerstone: Cornerstone): void {
  cornerstone.imageLoader.registerImageLoader(SCHEME, (imageId: string) => ({ promise: load(cornerstone, imageId) }));
  cornerstone.metaData.addProvider((type: string, imageId: string) => {
    const known = frames.get(imageId);
    return known && describe(known.source, known.frame)[type];
  }, ABOVE_OHIFS_PROVIDERS);
}

type Instance = Record<'StudyInstanceUID' | 'SeriesInstanceUID' | 'SOPInstanceUID' | 'Modality', string>;

function instanceOf({ clip }: ImageSource, frameNumber: number): Instance & { frameNumber: number } {
  return {
    StudyInstanceUID: clip.studyInstanceUid,
    SeriesInstanceUID: clip.seriesInstanceUid,
    SOPInstanceUID: clip.sopInstanceUid,
    Modality: clip.modality,
    frameNumber,
  };
}

function geometryOf({ rows, columns, spacing }: ImageSource): object {
  return { rows, columns, columnPixelSpacing: spacing[0], rowPixelSpacing: spacing[1] };
}

function describe(source: ImageSource, frame: number): Record<string, object> {
  const { clip, rows, columns, window } = source;
  const { level, width } = window ?? FULL_RANGE;
  const { bits, ...samples } = window ? VALUES : COLOUR;
  return {
    instance: instanceOf(source, frame),
    generalSeriesModule: { modality: clip.modality, seriesInstanceUID: clip.seriesInstanceUid },
    voiLutModule: { windowCenter: [level], windowWidth: [width] },
    imagePixelModule: { rows, columns, ...samples, bitsAllocated: bits, bitsStored: bits, highBit: bits - 1 },
    imagePlaneModule: {
      ...geometryOf(source),
      frameOfReferenceUID: source.id,
      imagePositionPatient: [0, 0, 0],
      imageOrientationPatient: [1, 0, 0, 0, 1, 0],
      rowCosines: [1, 0, 0],
      columnCosines: [0, 1, 0],
      usingDefaultValues: true,
    },
  };
}

async function load(cornerstone: Cornerstone, imageId: string): Promise<object> {
  const known = frames.get(imageId);
  if (!known) throw new Error('This frame belongs to a study that is no longer open.');
  const { source, frame } = known;
  const pixels = await source.read(frame);
  const isColour = source.window === null;
  const { level, width } = source.window ?? FULL_RANGE;
  const shape = { width: source.columns, height: source.rows, numberOfComponents: isColour ? 4 : 1 };
  const voxelManager = cornerstone.utilities.VoxelManager.createImageVoxelManager({ ...shape, scalarData: pixels });
  const { min, max } = isColour ? { min: 0, max: 255 } : cornerstone.utilities.getMinMax(pixels);
  return {
    ...shape,
    ...geometryOf(source),
    imageId,
    windowCenter: level,
    windowWidth: width,
    color: isColour,
    rgba: isColour,
    dataType: pixels.constructor.name,
    minPixelValue: min,
    maxPixelValue: max,
    slope: 1,
    intercept: 0,
    invert: false,
    sizeInBytes: pixels.byteLength,
    getPixelData: () => pixels,
    voxelManager,
  };
}

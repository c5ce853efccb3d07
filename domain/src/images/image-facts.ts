import { sum } from 'es-toolkit/math';
import { readSliceFacts } from '../ct/slice-facts.ts';
import type { Clip, StressTags, UltrasoundRegion } from './clip.ts';
import { itemsOf, numberOf, numbersOf, positiveOf, textOf, type DicomDataset } from './dataset.ts';
import { TAGS } from './tags.ts';

/** The part of a clip that its header settles. */
export type ImageFacts = Pick<
  Clip,
  | 'rows'
  | 'columns'
  | 'pixelAspect'
  | 'frameCount'
  | 'frameDurationsMs'
  | 'rWaveTimesMs'
  | 'regions'
  | 'stress'
  | 'slice'
>;

export const IMAGE_LIMITS = { side: 8192, frames: 10_000 };

const UNTIMED_FRAME_MS = 1000 / 30;
const TWO_DIMENSIONAL = 1;
const CENTIMETRES = 3;

export function frameCountOf(dataset: DicomDataset): number {
  return Math.ceil(positiveOf(dataset, 'NumberOfFrames') ?? 1);
}

export function readImageFacts(dataset: DicomDataset): ImageFacts {
  const frameCount = frameCountOf(dataset);
  const regions = itemsOf(dataset, 'SequenceOfUltrasoundRegions').map(readRegion);
  const slice = frameCount <= IMAGE_LIMITS.frames && readSliceFacts(dataset, frameCount);
  return {
    rows: numberOf(dataset, 'Rows') ?? 0,
    columns: numberOf(dataset, 'Columns') ?? 0,
    pixelAspect: pixelAspectOf(dataset, regions),
    frameCount,
    frameDurationsMs: frameCount > 1 && frameCount <= IMAGE_LIMITS.frames ? frameDurationsOf(dataset, frameCount) : [],
    rWaveTimesMs: numbersOf(dataset, 'RWaveTimeVector'),
    regions,
    stress: readStressTags(dataset),
    ...(slice && { slice }),
  };
}

export function readStressTags(dataset: DicomDataset): StressTags {
  const [stageCode = {}] = itemsOf(dataset, 'StageCodeSequence');
  const [viewCode = {}] = itemsOf(dataset, 'ViewCodeSequence');
  return {
    stageNumber: positiveOf(dataset, 'StageNumber'),
    stageName: textOf(dataset, 'StageName') ?? textOf(stageCode, 'CodeMeaning'),
    viewNumber: positiveOf(dataset, 'ViewNumber'),
    viewName: textOf(dataset, 'ViewName') ?? textOf(viewCode, 'CodeMeaning'),
    stageCount: positiveOf(dataset, 'NumberOfStages'),
    viewCount: positiveOf(dataset, 'NumberOfViewsInStage'),
  };
}

function readRegion(item: DicomDataset): UltrasoundRegion {
  return {
    spatialFormat: numberOf(item, 'RegionSpatialFormat') ?? 0,
    dataType: numberOf(item, 'RegionDataType') ?? 0,
    flags: numberOf(item, 'RegionFlags') ?? 0,
    minX: numberOf(item, 'RegionLocationMinX0') ?? 0,
    minY: numberOf(item, 'RegionLocationMinY0') ?? 0,
    maxX: numberOf(item, 'RegionLocationMaxX1') ?? 0,
    maxY: numberOf(item, 'RegionLocationMaxY1') ?? 0,
    referenceX: numberOf(item, 'ReferencePixelX0'),
    referenceY: numberOf(item, 'ReferencePixelY0'),
    referenceValueX: numberOf(item, 'ReferencePixelPhysicalValueX'),
    referenceValueY: numberOf(item, 'ReferencePixelPhysicalValueY'),
    unitsX: numberOf(item, 'PhysicalUnitsXDirection') ?? 0,
    unitsY: numberOf(item, 'PhysicalUnitsYDirection') ?? 0,
    deltaX: numberOf(item, 'PhysicalDeltaX') ?? 0,
    deltaY: numberOf(item, 'PhysicalDeltaY') ?? 0,
  };
}

function pixelAspectOf(dataset: DicomDataset, regions: UltrasoundRegion[]): number {
  const heightsAndWidths = [
    ...regions
      .filter((region) => region.spatialFormat === TWO_DIMENSIONAL)
      .filter((region) => region.unitsX === CENTIMETRES && region.unitsY === CENTIMETRES)
      .map((region) => [region.deltaY, region.deltaX]),
    numbersOf(dataset, 'PixelSpacing'),
    numbersOf(dataset, 'PixelAspectRatio'),
  ];
  const aspects = heightsAndWidths.map(([height = 0, width = 0]) => Math.abs(height / width));
  return aspects.find((aspect) => aspect >= 0.1 && aspect <= 10) ?? 1;
}

function frameDurationsOf(dataset: DicomDataset, frameCount: number): number[] {
  const even = (ms: number): number[] => Array.from({ length: frameCount }, () => ms);
  const frameTime = positiveOf(dataset, 'FrameTime');
  const uneven = durationsFromGaps(numbersOf(dataset, 'FrameTimeVector'), frameCount);
  const pointsToFrameTime = textOf(dataset, 'FrameIncrementPointer') === TAGS.FrameTime;
  if (uneven && !(frameTime && pointsToFrameTime)) return uneven;
  const rate = positiveOf(dataset, 'CineRate') ?? positiveOf(dataset, 'RecommendedDisplayFrameRate');
  return even(frameTime ?? (rate ? 1000 / rate : UNTIMED_FRAME_MS));
}

/** Each gap is the time since the previous frame. The first should be 0, but some carts put the loop's last gap there. */
function durationsFromGaps(gaps: number[], frameCount: number): number[] | null {
  const [first = 0, ...between] = gaps.slice(0, frameCount);
  const total = sum(between);
  if (gaps.length < frameCount || total <= 0 || between.some((gap) => gap < 0)) return null;
  return [...between, first > 0 ? first : total / between.length];
}

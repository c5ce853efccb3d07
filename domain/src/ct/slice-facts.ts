import { type DicomDataset, groupOf, numberOf, numbersOf, positiveOf, textOf, textsOf } from '../images/dataset.ts';
import type { Keyword } from '../images/tags.ts';
import { cross, dot, type Vector } from './vector.ts';
import type { CtWindow } from './windows.ts';

/** Where the frames of a CT file lie in the patient. */
export interface SliceFacts {
  /** Of each frame's first pixel. */
  positions: Vector[];
  /** The directions along a row and down a column. */
  across: Vector;
  down: Vector;
  /** In mm. */
  spacing: [across: number, down: number];
  window: CtWindow | null;
  /** In percent of the beat. */
  phase: number | null;
  isHounsfield: boolean;
}

/** Undefined for whatever is not a calibrated cross-section, such as a scout, a dose sheet or a rendered picture. */
export function readSliceFacts(dataset: DicomDataset, frameCount: number): SliceFacts | undefined {
  const isCrossSection =
    textOf(dataset, 'Modality') === 'CT' &&
    textOf(dataset, 'PhotometricInterpretation') === 'MONOCHROME2' &&
    !textsOf(dataset, 'ImageType').includes('LOCALIZER');
  if (!isCrossSection) return undefined;

  const inEachFrame = (group: Keyword, keyword: Keyword): number[][] =>
    Array.from({ length: frameCount }, (_, frame: number) => numbersOf(groupOf(dataset, group, frame), keyword));
  const inEveryFrame = (group: Keyword, keyword: Keyword): number[] => {
    const [first = [], ...others] = inEachFrame(group, keyword);
    return others.every((other: number[]) => other.join() === first.join()) ? first : [];
  };
  const positions = inEachFrame('PlanePositionSequence', 'ImagePositionPatient') as Vector[];
  const cosines = inEveryFrame('PlaneOrientationSequence', 'ImageOrientationPatient');
  const [across, down] = [cosines.slice(0, 3), cosines.slice(3)] as [Vector, Vector];
  const [betweenRows = 0, betweenColumns = 0] = inEveryFrame('PixelMeasuresSequence', 'PixelSpacing');
  const normal = cross(across, down);
  const isPlaced = Math.abs(dot(normal, normal) - 1) < 0.01 && positions.every(({ length }: Vector) => length === 3);
  if (!isPlaced || betweenRows <= 0 || betweenColumns <= 0) return undefined;

  const shown = groupOf(dataset, 'FrameVOILUTSequence');
  const [level, width] = [numberOf(shown, 'WindowCenter'), positiveOf(shown, 'WindowWidth')];
  const rescale = groupOf(dataset, 'PixelValueTransformationSequence');
  return {
    positions,
    across,
    down,
    spacing: [betweenColumns, betweenRows],
    window: level === null || width === null ? null : { level, width: Math.max(2, width) },
    phase: numberOf(dataset, 'NominalPercentageOfCardiacPhase'),
    // Rescale Type is stated only where it is something else, as in an iodine map.
    isHounsfield: numberOf(rescale, 'RescaleIntercept') !== null && (textOf(rescale, 'RescaleType') ?? 'HU') === 'HU',
  };
}

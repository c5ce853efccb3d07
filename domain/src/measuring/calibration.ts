import type { RegionKind } from '../measurements/entry.ts';
import type { Clip, UltrasoundRegion } from '../images/clip.ts';
import type { ImagePoint, Refusal } from './drawing.ts';

export type CalibratedImage = Pick<Clip, 'rows' | 'columns' | 'regions'>;

/** Across and down: cm and cm in 2D, s and cm in M-mode, s and cm/s in a spectrum. */
export type PhysicalPoint = [across: number, down: number];

export interface Calibration {
  kind: RegionKind;
  region: UltrasoundRegion;
}

// The codes of PS3.3 C.8.5.5.
const [CM, SECONDS, CM_PER_SECOND] = [3, 4, 7];
const LOW_PRIORITY = 1;
const FORMATS: Partial<Record<number, { kind: RegionKind; unitsX: number; unitsY: number }>> = {
  1: { kind: '2D', unitsX: CM, unitsY: CM },
  2: { kind: 'M_MODE', unitsX: SECONDS, unitsY: CM },
  3: { kind: 'SPECTRAL', unitsX: SECONDS, unitsY: CM_PER_SECOND },
};

/** Carts often count a region's far edge from 1. */
const ORDINARY_OVERHANG = 2;

const isStep = (delta: number): boolean => Number.isFinite(delta) && delta !== 0;

/** The pictures in an image. ECG traces, grey bars and frames round the whole screen are no pictures. */
function picturesOf({ regions }: CalibratedImage): (Calibration & { usable: boolean })[] {
  return regions.flatMap((region) => {
    const format = FORMATS[region.spatialFormat];
    if (!format) return [];
    const hasUnits = region.unitsX === format.unitsX && region.unitsY === format.unitsY;
    return { kind: format.kind, region, usable: hasUnits && isStep(region.deltaX) && isStep(region.deltaY) };
  });
}

/** The regions in which the image can be measured, or why there are none. */
export function calibrationsOf(image: CalibratedImage): Calibration[] | Refusal {
  const usable = picturesOf(image).filter((picture) => picture.usable);
  if (usable.length === 0) return { problem: 'This image has no calibration.' };
  const overhangs = ({ region }: Calibration): boolean =>
    Math.max(region.maxX - image.columns, region.maxY - image.rows) >= ORDINARY_OVERHANG;
  // One such region discredits them all, since a smaller one may fit by chance.
  if (usable.some(overhangs)) {
    return { problem: 'This image’s calibration is for a larger picture: it was resized or cropped after the scan.' };
  }
  return usable;
}

const holds = ({ minX, minY, maxX, maxY }: UltrasoundRegion, [x, y]: ImagePoint): boolean =>
  x >= minX - 0.5 && x <= maxX + 0.5 && y >= minY - 0.5 && y <= maxY + 0.5;

export const regionArea = ({ minX, minY, maxX, maxY }: UltrasoundRegion): number => (maxX - minX) * (maxY - minY);

/** Where regions overlap, the one with priority is on top, and otherwise the inset. */
const topmostFirst = ({ region: a }: Calibration, { region: b }: Calibration): number =>
  (a.flags & LOW_PRIORITY) - (b.flags & LOW_PRIORITY) || regionArea(a) - regionArea(b);

function baselineOf({ minY, referenceY, referenceValueY, deltaY }: UltrasoundRegion): number | null {
  return referenceY === null ? null : minY + referenceY - (referenceValueY ?? 0) / deltaY;
}

function sameScale(a: Calibration, b: Calibration): boolean {
  const close = (first: number, second: number): boolean => Math.abs(first / second - 1) < 1e-3;
  return (
    a.kind === b.kind &&
    close(a.region.deltaX, b.region.deltaX) &&
    close(a.region.deltaY, b.region.deltaY) &&
    (a.kind !== 'SPECTRAL' || baselineOf(a.region) === baselineOf(b.region))
  );
}

/** The calibration of the one region that holds all the points. */
export function calibrationAt(image: CalibratedImage, points: ImagePoint[]): Calibration | Refusal {
  const calibrations = calibrationsOf(image);
  if ('problem' in calibrations) return calibrations;
  const pictures = picturesOf(image).toSorted(topmostFirst);
  const shown = new Set(points.map((point) => pictures.find(({ region }) => holds(region, point))));
  if (shown.has(undefined)) return { problem: 'The drawing goes outside the calibrated part of the image.' };
  const beneath = pictures.filter((picture) => shown.has(picture));
  if (beneath.some(({ usable }) => !usable)) return { problem: 'This part of the image has no usable calibration.' };
  // A colour box is a region of its own, but a line may leave it for the picture round it, which has the same scale.
  const whole = pictures.find(
    (picture) =>
      picture.usable &&
      points.every((point) => holds(picture.region, point)) &&
      beneath.every((other) => sameScale(picture, other)),
  );
  return whole ?? { problem: 'The drawing crosses from one picture into another.' };
}

/** The row of zero velocity, where a spectrum records it. */
export function baselineRow({ kind, region }: Calibration): number | null {
  return kind === 'SPECTRAL' ? baselineOf(region) : null;
}

/** Velocities count from the baseline. Everything else has an arbitrary origin, and serves for differences. */
export function toPhysical(calibration: Calibration, [x, y]: ImagePoint): PhysicalPoint {
  const { deltaX, deltaY } = calibration.region;
  return [x * deltaX, (y - (baselineRow(calibration) ?? 0)) * deltaY];
}

export function toImage(calibration: Calibration, [across, down]: PhysicalPoint): ImagePoint {
  const { deltaX, deltaY } = calibration.region;
  return [across / deltaX, down / deltaY + (baselineRow(calibration) ?? 0)];
}

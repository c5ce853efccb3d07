import { clamp } from 'es-toolkit/math';
import type { Slice, Stack } from './stacks.ts';
import { type Axis, dot, lettersOf, mainAxis, reversed, type Vector } from './vector.ts';

/** Each from 0. */
export type Voxel = [column: number, row: number, slice: number];

/** One way of cutting a stack into pictures. */
export interface Plane {
  name: string;
  /** The parts of a voxel that run across the picture, down it and through it. */
  axes: [across: Axis, down: Axis, through: Axis];
  columns: number;
  rows: number;
  count: number;
  /** In mm. */
  spacing: [across: number, down: number];
  /** The side of the patient at each edge. */
  edges: Record<'left' | 'right' | 'top' | 'bottom', string>;
}

const NAMES = ['Sagittal', 'Coronal', 'Axial'] as const;
const CUTS: Plane['axes'][] = [
  [0, 1, 2],
  [0, 2, 1],
  [1, 2, 0],
];
/** Of the gap between slices, or of a pixel. Scanners round the positions that they write. */
const TOLERANCE = 0.25;
const FEWEST_SLICES = 8;
/** 1 GB in the browser: 2,048 slices of 512 by 512. */
const MOST_VOXELS = 2 ** 29;

const offsetOf = ({ slices }: Stack, { position }: Slice, direction: Vector): number =>
  dot(position, direction) - dot(slices[0]!.position, direction);

/** The mean distance from one slice to the next, in mm. */
export function sliceGap(stack: Stack): number {
  return offsetOf(stack, stack.slices.at(-1)!, stack.onward) / Math.max(1, stack.frameCount - 1);
}

export const fitsInMemory = ({ rows, columns, frameCount }: Stack): boolean =>
  rows * columns * frameCount <= MOST_VOXELS;

/** Why other planes cannot be cut from it. They would show lengths, or anatomy, that are not the patient's. */
export function whyNoOtherPlanes(stack: Stack): string | null {
  const { slices, onward, slice: facts } = stack;
  const gap = sliceGap(stack);
  const isInPlace = (slice: Slice, index: number): boolean =>
    Math.abs(offsetOf(stack, slice, onward) - index * gap) <= TOLERANCE * gap;
  const isInLine = (slice: Slice): boolean =>
    [facts.across, facts.down].every((side) => Math.abs(offsetOf(stack, slice, side)) <= TOLERANCE * facts.spacing[0]);
  if (mainAxis(onward) !== 2) return 'Other planes are cut from axial series only.';
  if (slices.length < FEWEST_SLICES) return `Other planes need ${FEWEST_SLICES} slices or more.`;
  if (!slices.every(isInPlace)) return 'Some slices of this series are missing, or they are unevenly spaced.';
  if (!slices.every(isInLine)) return 'The slices of this series are offset from one another, as by a tilted gantry.';
  return fitsInMemory(stack) ? null : 'This series is over the limit of 1 GB.';
}

/** The plane in which it was acquired, then the two at right angles to that. */
export function planesOf(stack: Stack): Plane[] {
  const sizes = [stack.columns, stack.rows, stack.frameCount] as const;
  const spacings = [...stack.slice.spacing, sliceGap(stack)] as const;
  const directions = [stack.slice.across, stack.slice.down, stack.onward] as const;
  return CUTS.map((axes: Plane['axes']) => {
    const [across, down, through] = axes;
    const isOblique = lettersOf(directions[through]).length > 1;
    return {
      name: isOblique ? 'Oblique' : NAMES[mainAxis(directions[through])],
      axes,
      columns: sizes[across],
      rows: sizes[down],
      count: sizes[through],
      spacing: [spacings[across], spacings[down]],
      edges: {
        left: lettersOf(reversed(directions[across])),
        right: lettersOf(directions[across]),
        top: lettersOf(reversed(directions[down])),
        bottom: lettersOf(directions[down]),
      },
    };
  });
}

export const centreOf = ({ columns, rows, frameCount }: Stack): Voxel => [columns >> 1, rows >> 1, frameCount >> 1];

/** The voxel in another picture of the plane, stopping at the first and the last. */
export function movedTo(voxel: Voxel, { axes, count }: Plane, index: number): Voxel {
  return voxel.with(axes[2], clamp(index, 0, count - 1)) as Voxel;
}

/** One picture of a plane that crosses the slices. Each pixel is a voxel, so its value is the scanner's own. */
export function cut(slices: Int16Array[], { axes, columns, count }: Plane, index: number): Int16Array {
  const [first, step] = axes[0] === 0 ? [index * columns, 1] : [index, count];
  const picture = new Int16Array(columns * slices.length);
  slices.forEach((values: Int16Array, row: number) => {
    for (let column = 0; column < columns; column++) picture[row * columns + column] = values[first + column * step]!;
  });
  return picture;
}

import { sum } from 'es-toolkit/math';
import { DISC_COUNT, type Discs } from '../measurements/discs.ts';
import type { PhysicalPoint } from './calibration.ts';

export type Segment<Point = PhysicalPoint> = [from: Point, to: Point];

export function segmentsOf(line: PhysicalPoint[]): Segment[] {
  return line.slice(1).map((to, index) => [line[index] ?? to, to]);
}

const edgesOf = (outline: PhysicalPoint[]): Segment[] => segmentsOf([...outline, ...outline.slice(0, 1)]);

export const lengthOf = ([[x0, y0], [x1, y1]]: Segment): number => Math.hypot(x1 - x0, y1 - y0);

export function enclosedArea(outline: PhysicalPoint[]): number {
  return Math.abs(sum(edgesOf(outline).map(([[x0, y0], [x1, y1]]) => x0 * y1 - x1 * y0))) / 2;
}

/** Where a level line meets the edges, from left to right, and whether each edge was heading down (1) or up (-1). */
function crossings(edges: Segment[], level: number): { x: number; heading: number }[] {
  return edges
    .filter(([[, y0], [, y1]]) => y0 <= level !== y1 <= level)
    .map(([[x0, y0], [x1, y1]]) => ({ x: x0 + ((x1 - x0) * (level - y0)) / (y1 - y0), heading: Math.sign(y1 - y0) }))
    .toSorted((a, b) => a.x - b.x);
}

const SCAN_LINES = 64;
/** A hand closes an outline with a little loop, which changes nothing. */
const HARMLESS_LOOP_SHARE = 0.02;

/** Whether a real part of the outline is wound backwards or twice, as in a figure of eight, which falsifies its area. */
export function isTangled(outline: PhysicalPoint[]): boolean {
  const edges = edgesOf(outline);
  const levels = outline.map(([, y]) => y);
  const [top, bottom] = [Math.min(...levels), Math.max(...levels)];
  let covered = 0;
  let wound = 0;
  for (let line = 0.5; line < SCAN_LINES; line++) {
    let winding = 0;
    let last = 0;
    for (const { x, heading } of crossings(edges, top + ((bottom - top) * line) / SCAN_LINES)) {
      if (winding !== 0) covered += x - last;
      wound += winding * (x - last);
      winding += heading;
      last = x;
    }
  }
  return Math.abs(Math.abs(wound) - covered) > covered * HARMLESS_LOOP_SHARE;
}

export interface DiscStack {
  discs: Discs;
  axis: Segment;
  chords: Segment[];
}

/**
 * Slices a chamber traced from one side of its valve ring to the other. The long axis runs from the middle of the
 * ring to the farthest point of the trace, and each disc is as wide as the chamber at right angles to it.
 */
export function stackDiscs(trace: PhysicalPoint[]): DiscStack {
  const [[x0, y0] = [0, 0]] = trace;
  const [x1, y1] = trace.at(-1) ?? [0, 0];
  const base: PhysicalPoint = [(x0 + x1) / 2, (y0 + y1) / 2];
  const apex = trace.reduce((best, point) => (lengthOf([base, point]) > lengthOf([base, best]) ? point : best));
  const length = lengthOf([base, apex]);
  const [alongX, alongY] = [(apex[0] - base[0]) / length, (apex[1] - base[1]) / length];
  const upright = trace.map(([x, y]): PhysicalPoint => {
    const [dx, dy] = [x - base[0], y - base[1]];
    return [dx * alongY - dy * alongX, dx * alongX + dy * alongY];
  });
  const back = (across: number, up: number): PhysicalPoint => [
    base[0] + across * alongY + up * alongX,
    base[1] - across * alongX + up * alongY,
  ];
  const edges = edgesOf(upright);
  const chords = Array.from({ length: DISC_COUNT }, (_, disc): Segment => {
    const level = ((disc + 0.5) * length) / DISC_COUNT;
    const met = crossings(edges, level);
    return [back(met[0]?.x ?? 0, level), back(met.at(-1)?.x ?? 0, level)];
  });
  return { discs: { length, diameters: chords.map(lengthOf) }, axis: [base, apex], chords };
}

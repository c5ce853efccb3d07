import { sum } from 'es-toolkit/math';
import { discVolume, type Discs } from '../measurements/discs.ts';
import { TOOL_REGIONS, type RegionKind, type ViewerTool } from '../measurements/entry.ts';
import {
  baselineRow,
  calibrationAt,
  toImage,
  toPhysical,
  type CalibratedImage,
  type PhysicalPoint,
} from './calibration.ts';
import type { Drawing, ImagePoint, Refusal } from './drawing.ts';
import { enclosedArea, isTangled, lengthOf, segmentsOf, stackDiscs, type Segment } from './outline.ts';

/** What the tools give, each always in this unit. */
export const QUANTITY_UNITS = {
  distance: 'cm',
  area: 'cm2',
  volume: 'ml',
  longAxis: 'cm',
  velocity: 'm/s',
  gradient: 'mmHg',
  vti: 'cm',
  meanGradient: 'mmHg',
  time: 'msec',
  slope: 'm/s2',
  decelerationTime: 'msec',
  pressureHalfTime: 'msec',
};
export type Quantity = keyof typeof QUANTITY_UNITS;

interface Outcome<Point> {
  /** Magnitudes, the tool's main one first. */
  values: Partial<Record<Quantity, number>>;
  discs?: Discs;
  /** Construction lines that show how the number came about. */
  guides?: Segment<Point>[];
}
export type Measured = Outcome<ImagePoint>;

/** Two points at least. */
type Line = [PhysicalPoint, PhysicalPoint, ...PhysicalPoint[]];
type Arithmetic = (points: Line) => Outcome<PhysicalPoint> | Refusal;

const TANGLED: Refusal = { problem: 'The outline crosses itself.' };
const metresPerSecond = (cmPerSecond: number): number => Math.abs(cmPerSecond) / 100;
const bernoulli = (squaredVelocity: number): number => 4 * squaredVelocity;
const peak = (velocity: number): Measured['values'] => ({ velocity, gradient: bernoulli(velocity ** 2) });

const area: Arithmetic = (outline) => (isTangled(outline) ? TANGLED : { values: { area: enclosedArea(outline) } });

/** Ends closer than this share of the long axis show no valve ring, so the axis would start anywhere. */
const NARROWEST_RING = 0.08;

const volume: Arithmetic = (trace) => {
  if (isTangled(trace)) return TANGLED;
  const { discs, axis, chords } = stackDiscs(trace);
  const ring: Segment = [trace[0], trace.at(-1) ?? trace[0]];
  if (lengthOf(ring) < discs.length * NARROWEST_RING) {
    return { problem: 'Trace from one side of the valve ring to the other, and leave the ring open.' };
  }
  const values = { volume: discVolume(discs), longAxis: discs.length, area: enclosedArea(trace) };
  return { values, discs, guides: [ring, axis, ...chords] };
};

/** Each straight piece is integrated exactly, so it does not matter how the points are spaced. */
const vti: Arithmetic = (trace) => {
  const times = trace.map(([time]) => time);
  const [start, end] = [trace[0], trace.at(-1) ?? trace[0]];
  const duration = end[0] - start[0];
  if (Math.abs(duration) <= 0.8 * (Math.max(...times) - Math.min(...times))) {
    return { problem: 'Trace the edge of the spectrum once, from the start of flow to its end.' };
  }
  // Time is signed, so that a slip backwards cancels the stretch that is then drawn twice.
  const integral = (meanOf: (a: number, b: number) => number): number =>
    Math.abs(sum(segmentsOf(trace).map(([[t0, v0], [t1, v1]]) => (t1 - t0) * meanOf(v0, v1))));
  const meanSpeed = (a: number, b: number): number =>
    a * b < 0 ? (a * a + b * b) / (2 * Math.abs(a - b)) : Math.abs(a + b) / 2;
  const meanSquare = (a: number, b: number): number => (a * a + a * b + b * b) / 3 / 100 ** 2;
  return {
    values: {
      vti: integral(meanSpeed),
      meanGradient: bernoulli(integral(meanSquare) / Math.abs(duration)),
      ...peak(Math.max(...trace.map(([, speed]) => metresPerSecond(speed)))),
    },
    guides: segmentsOf([start, [start[0], 0], [end[0], 0], end]),
  };
};

const slope: Arithmetic = ([first, second]) => {
  const [[t0, v0], [t1, v1]] = first[0] < second[0] ? [first, second] : [second, first];
  const secondsToZero = ((t1 - t0) * v0) / (v0 - v1);
  if (!(secondsToZero > 0 && secondsToZero < Infinity)) {
    return { problem: 'Draw from the peak down the slope on which the flow slows.' };
  }
  const decelerationTime = secondsToZero * 1000;
  return {
    values: {
      // Pressure goes with the square of velocity, so it has halved when the velocity is down to 1/√2.
      pressureHalfTime: decelerationTime * (1 - Math.SQRT1_2),
      decelerationTime,
      slope: metresPerSecond(v0) / secondsToZero,
      velocity: metresPerSecond(v0),
    },
    guides: segmentsOf([
      [t1, v1],
      [t0 + secondsToZero, 0],
    ]),
  };
};

export type Shape = 'point' | 'line' | 'outline' | 'trace';
const POINT_COUNTS: Record<Shape, [least: number, most: number]> = {
  point: [1, 1],
  line: [2, 2],
  outline: [3, Infinity],
  trace: [3, Infinity],
};

interface Tool {
  label: string;
  shape: Shape;
  needsBaseline?: true;
  arithmetic: Arithmetic;
}

const corner = ([x0, y0]: PhysicalPoint, [x1, y1]: PhysicalPoint): Segment[] =>
  segmentsOf([
    [x0, y0],
    [x1, y0],
    [x1, y1],
  ]);

export const TOOLS: Record<ViewerTool, Tool> = {
  distance: { label: 'Distance', shape: 'line', arithmetic: ([a, b]) => ({ values: { distance: lengthOf([a, b]) } }) },
  area: { label: 'Area', shape: 'outline', arithmetic: area },
  volume: { label: 'Volume', shape: 'trace', arithmetic: volume },
  velocity: {
    label: 'Velocity',
    shape: 'point',
    needsBaseline: true,
    arithmetic: ([point]) => ({ values: peak(metresPerSecond(point[1])), guides: [[point, [point[0], 0]]] }),
  },
  vti: { label: 'VTI', shape: 'trace', needsBaseline: true, arithmetic: vti },
  slope: { label: 'Slope', shape: 'line', needsBaseline: true, arithmetic: slope },
  mModeDistance: {
    label: 'M-mode distance',
    shape: 'line',
    arithmetic: ([a, b]) => ({ values: { distance: Math.abs(b[1] - a[1]) }, guides: corner(a, b) }),
  },
  time: {
    label: 'Time',
    shape: 'line',
    arithmetic: ([a, b]) => ({ values: { time: Math.abs(b[0] - a[0]) * 1000 }, guides: corner(a, b) }),
  },
};

export const VIEWER_TOOLS = Object.keys(TOOLS) as ViewerTool[];

const REGION_NAMES: Record<RegionKind, string> = {
  '2D': 'a 2D picture',
  M_MODE: 'an M-mode strip',
  SPECTRAL: 'a Doppler spectrum',
};

export function whereToolWorks(tool: ViewerTool): string {
  return `${TOOLS[tool].label} is measured on ${TOOL_REGIONS[tool].map((kind) => REGION_NAMES[kind]).join(' or ')}.`;
}

/** What a drawing measures, from its points and the image's own calibration. No calibration, no number. */
export function measure(image: CalibratedImage, { tool, points }: Omit<Drawing, 'id'>): Measured | Refusal {
  const { label, shape, needsBaseline, arithmetic } = TOOLS[tool];
  const [least, most] = POINT_COUNTS[shape];
  if (points.length < least || points.length > most) {
    return {
      problem: `${label} needs ${least === most ? 'exactly' : 'at least'} ${least} point${least > 1 ? 's' : ''}.`,
    };
  }
  const calibration = calibrationAt(image, points);
  if ('problem' in calibration) return calibration;
  if (!TOOL_REGIONS[tool].includes(calibration.kind)) return { problem: whereToolWorks(tool) };
  if (needsBaseline && baselineRow(calibration) === null) {
    return { problem: 'This spectrum does not record where its baseline is.' };
  }
  const outcome = arithmetic(points.map((point) => toPhysical(calibration, point)) as Line);
  if ('problem' in outcome) return outcome;
  const [main = 0] = Object.values(outcome.values);
  if (!(main > 1e-9)) return { problem: 'The drawing has no size.' };
  const guides = outcome.guides?.map(([from, to]): Segment => [toImage(calibration, from), toImage(calibration, to)]);
  return { ...outcome, guides };
}

import { mean } from 'es-toolkit/math';
import { roundTo } from '../measurements/rounding.ts';

/** `x` is a segment that was not seen, and `-` one that has not been scored. */
export const WALL_SCORE_KEYS = ['1', '2', '3', '4', '5', '6', '7', 'x', '-'] as const;
export type WallScore = (typeof WALL_SCORE_KEYS)[number];

interface ScoreMeaning {
  label: string;
  /** What it adds to the score index. Scar does not make a wall move any less. */
  points: number | null;
  fill: string;
  ink: string;
}

export const WALL_SCORES: Record<WallScore, ScoreMeaning> = {
  '1': { label: 'Normal', points: 1, fill: '#cfe9d8', ink: '#14201a' },
  '2': { label: 'Hypokinetic', points: 2, fill: '#f9df7b', ink: '#14201a' },
  '3': { label: 'Akinetic', points: 3, fill: '#f2a057', ink: '#14201a' },
  '4': { label: 'Dyskinetic', points: 4, fill: '#c93c37', ink: '#ffffff' },
  '5': { label: 'Aneurysmal', points: 5, fill: '#7d3fa8', ink: '#ffffff' },
  '6': { label: 'Akinetic with scar', points: 3, fill: '#8a5a2b', ink: '#ffffff' },
  '7': { label: 'Dyskinetic with scar', points: 4, fill: '#6b1d24', ink: '#ffffff' },
  x: { label: 'Not seen', points: null, fill: '#c3c8cf', ink: '#14201a' },
  '-': { label: 'Unset', points: null, fill: '#f4f5f7', ink: '#14201a' },
};

export const LEVELS = ['basal', 'mid', 'apical'] as const;
type Artery = 'LAD' | 'RCA' | 'LCx';

export interface Segment {
  level: (typeof LEVELS)[number];
  wall: string;
  artery: Artery;
  /** Degrees, anticlockwise from three o'clock. */
  from: number;
  to: number;
}

function ring(level: Segment['level'], start: number, walls: [string, Artery][]): Segment[] {
  const width = 360 / walls.length;
  return walls.map(([wall, artery], index) => {
    const from = start + index * width;
    return { level, wall, artery, from, to: from + width };
  });
}

const SIX_WALLS: [string, Artery][] = [
  ['anterior', 'LAD'],
  ['anteroseptal', 'LAD'],
  ['inferoseptal', 'RCA'],
  ['inferior', 'RCA'],
  ['inferolateral', 'LCx'],
  ['anterolateral', 'LCx'],
];

/** In the standard order (Cerqueira 2002): segment 1 is at index 0. */
export const SEGMENTS: readonly Segment[] = [
  ...ring('basal', 60, SIX_WALLS),
  ...ring('mid', 60, SIX_WALLS),
  ...ring('apical', 45, [
    ['anterior', 'LAD'],
    ['septal', 'LAD'],
    ['inferior', 'RCA'],
    ['lateral', 'LCx'],
  ]),
];

export const allSegments = (score: WallScore): WallScore[] => SEGMENTS.map(() => score);
export const segmentName = (segment: Segment): string => `${segment.level} ${segment.wall}`;
export const pointsOf = (score: WallScore | undefined): number | null => WALL_SCORES[score ?? '-'].points;

/** The wall motion score index: the mean over the segments that were scored. */
export function printedIndex(scores: readonly WallScore[]): string | null {
  const points = scores.map(pointsOf).filter((each) => each !== null);
  if (points.length === 0) return null;
  return roundTo(mean(points), 2).toFixed(2);
}

export function segmentsWhere(test: (index: number) => boolean): Segment[] {
  return SEGMENTS.filter((_, index) => test(index));
}

export const inWords = new Intl.ListFormat('en-GB');

/** "basal and mid inferior and apical lateral segments": a wall's levels are named together. */
export function segmentsInWords(segments: readonly Segment[]): string {
  const walls = [...Map.groupBy(segments, (segment) => segment.wall)].map(([wall, parts]) => {
    const levels = parts.map((part) => part.level);
    return `${levels.length === LEVELS.length ? 'basal to apical' : inWords.format(levels)} ${wall}`;
  });
  return `${inWords.format(walls)} ${segments.length === 1 ? 'segment' : 'segments'}`;
}

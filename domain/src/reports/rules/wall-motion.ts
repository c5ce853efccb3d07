import type { Problem } from '../contradictions.ts';
import type { Reader } from '../reader.ts';
import {
  allSegments,
  inWords,
  pointsOf,
  segmentsInWords,
  segmentsWhere,
  type Segment,
  type WallScore,
} from '../wall-motion.ts';
import { NOTHING, ungraded, type Rule } from './outcome.ts';

const AKINETIC = 3;
const DEFECTS: [WallScore, string][] = [
  ['5', 'aneurysm'],
  ['7', 'dyskinesis with scar'],
  ['4', 'dyskinesis'],
  ['6', 'akinesis with scar'],
  ['3', 'akinesis'],
  ['2', 'hypokinesis'],
];

const scoresAt = ({ content }: Reader, stage: string | undefined): WallScore[] =>
  content.rwmaPlotData[stage ?? ''] ?? allSegments('-');
const laterStages = ({ template }: Reader): string[] => template.stages.slice(1);

export const restingScores = (reader: Reader): WallScore[] => scoresAt(reader, reader.template.stages[0]);

export function peakScores(reader: Reader): WallScore[] {
  const stages = laterStages(reader);
  return scoresAt(
    reader,
    stages.find((stage) => /peak/i.test(stage)) ?? stages.findLast((stage) => !/recovery/i.test(stage)),
  );
}

/** "akinesis of the apical septal segment and hypokinesis of the mid anterior segment". */
export function defectsInWords(scores: readonly WallScore[]): string | null {
  const clauses = DEFECTS.flatMap(([score, name]) => {
    const segments = segmentsWhere((index) => scores[index] === score);
    return segments.length > 0 ? `${name} of the ${segmentsInWords(segments)}` : [];
  });
  return clauses.length > 0 ? inWords.format(clauses) : null;
}

/** A segment's scores through the test, where it was scored at rest. */
function course(reader: Reader, index: number): { rest: number; later: [WallScore, number][] } | null {
  const rest = pointsOf(restingScores(reader)[index]);
  const later = laterStages(reader).flatMap((stage): [WallScore, number][] => {
    const score = scoresAt(reader, stage)[index] ?? '-';
    const points = pointsOf(score);
    return points === null ? [] : [[score, points]];
  });
  return rest === null ? null : { rest, later };
}

/**
 * Each ischaemic segment's worst score, and `-` for the rest. A segment is ischaemic when it falls below its resting
 * motion, or improves and then fails at peak. Akinesis that becomes dyskinesis is passive, and does not count.
 */
export function inducedScores(reader: Reader): WallScore[] {
  return peakScores(reader).map((atPeak, index) => {
    const { rest, later } = course(reader, index) ?? { rest: 0, later: [] };
    const [worst] = later.toSorted((a, b) => b[1] - a[1]);
    if (worst && rest < AKINETIC && worst[1] > rest) return worst[0];
    const lowDose = pointsOf(scoresAt(reader, laterStages(reader)[0])[index]) ?? rest;
    return lowDose < Math.min(rest, AKINETIC) && (pointsOf(atPeak) ?? 0) > lowDose ? atPeak : '-';
  });
}

export function inducedSegments(reader: Reader): Segment[] {
  const scores = inducedScores(reader);
  return segmentsWhere((index) => scores[index] !== '-');
}

export function improvedSegments(reader: Reader): Segment[] {
  return segmentsWhere((index) => {
    const { rest, later } = course(reader, index) ?? { rest: 0, later: [] };
    return later.some(([, points]) => points < Math.min(rest, AKINETIC));
  });
}

/** A reader may move or regrade the cart's defects. A plot with none at all may simply have missed them. */
export function cartScoreDoubts(reader: Reader): Problem[] {
  return Object.entries(reader.cartScores).flatMap(([stage, scores]) => {
    const defects = defectsInWords(scores);
    const plot = scoresAt(reader, stage);
    const doubt = (words: string): Problem => ({ field: 'rwmaPlotData', message: `${stage}: the cart ${words}.` });
    if (!defects) return [];
    if (!defectsInWords(plot)) return doubt(`scored ${defects}, and the RWMA plot has no defect`);
    const isPartial = plot.includes('-') && plot.join() === scores.join();
    return isPartial ? doubt('scored only some segments, and the score index counts those alone') : [];
  });
}

export const restingWallMotion: Rule = (reader) => {
  const scores = restingScores(reader);
  if (scores.every((score) => score === '2')) return { option: 'global' };
  if (defectsInWords(scores)) return { option: 'regional' };
  if (scores.includes('-') || !scores.includes('1')) return NOTHING;
  return { option: scores.includes('x') ? 'normalWhereSeen' : 'normal' };
};

export const stressWallMotion: Rule = (reader) => {
  if (inducedSegments(reader).length > 0) return { option: 'inducible' };
  const [rest, peak] = [restingScores(reader), peakScores(reader)];
  const compared = segmentsWhere((index) => pointsOf(rest[index]) !== null && pointsOf(peak[index]) !== null);
  const onlyWithStress = peak.some((score, index) => (pointsOf(score) ?? 0) > 1 && pointsOf(rest[index]) === null);
  if (onlyWithStress) return ungraded('A segment that is abnormal with stress has no score at rest.');
  if (compared.length === 0 || [...rest, ...peak].includes('-')) {
    return { option: null, why: 'Score every segment at rest and with stress on the RWMA plot.' };
  }
  return { option: compared.length === rest.length ? 'none' : 'noneWhereSeen' };
};

export const viability: Rule = (reader) => (improvedSegments(reader).length > 0 ? { option: 'viable' } : NOTHING);

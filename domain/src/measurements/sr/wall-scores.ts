import { allSegments, type WallScore } from '../../reports/wall-motion.ts';
import { normaliseStage, type Stage } from '../readings.ts';
import type { CartItem } from './content.ts';
import { termOf, WALL_SEGMENTS, type Term } from './terms.ts';

const SCORES: Partial<Record<Term, WallScore>> = {
  normalMotion: '1',
  hyperkinesis: '1',
  hypokinesis: '2',
  mildHypokinesis: '2',
  moderateHypokinesis: '2',
  severeHypokinesis: '2',
  akinesis: '3',
  dyskinesis: '4',
  notSeen: 'x',
  notEvaluated: '-',
};
const WITH_SCAR: Partial<Record<WallScore, WallScore>> = { '3': '6', '4': '7' };

/** A finding's place and score in the plot, where both its segment and its motion are known. */
export function wallScoreOf({ concept, wall }: CartItem): { index: number; score: WallScore } | undefined {
  const index = WALL_SEGMENTS.findIndex((segment) => segment === termOf(concept.code));
  const motion = termOf(wall?.motion.code);
  const score = motion && SCORES[motion];
  if (index === -1 || !score) return undefined;
  const morphology = termOf(wall?.morphology?.code);
  if (morphology === 'aneurysm') return { index, score: '5' };
  return { index, score: (morphology === 'scar' && WITH_SCAR[score]) || score };
}

const isStressed = (stage: Stage): boolean => /^(peak|post|stress|exercise)/i.test(stage ?? '');

/**
 * The scores in a study's reports, given oldest first, under the plot's names for their stages. A stage that the plot
 * lacks keeps the cart's name.
 */
export function wallScoresIn(reports: CartItem[][], labels: string[]): Record<string, WallScore[]> {
  const plots = new Map<Stage, WallScore[]>();
  for (const item of reports.flat()) {
    const found = wallScoreOf(item);
    if (found && found.score !== '-')
      plots.set(item.stage, (plots.get(item.stage) ?? allSegments('-')).with(found.index, found.score));
  }
  const [rest = 'Rest', ...later] = labels;
  const stressedLabels = later.filter(isStressed);
  // One cart's "Peak" is another site's "Post". They are paired only where neither has a second such stage.
  const isPaired = stressedLabels.length === 1 && [...plots.keys()].filter(isStressed).length === 1;
  function labelOf(stage: Stage): string {
    if (stage === null) return rest;
    const named = labels.find((label) => normaliseStage(label) === stage);
    return named ?? (isPaired && isStressed(stage) ? stressedLabels[0] : undefined) ?? stage;
  }
  return Object.fromEntries([...plots].map(([stage, scores]) => [labelOf(stage), scores]));
}

import { formatZScore } from '../../measurements/assess.ts';
import { formatWithUnit, rounded } from '../../measurements/format.ts';
import { roundTo } from '../../measurements/rounding.ts';
import { isChild } from '../../measurements/subject.ts';
import type { Reader } from '../reader.ts';
import { elementsOf, type Element } from '../template.ts';
import { inWords } from '../wall-motion.ts';
import { NOTHING, type Outcome, type Rule } from './outcome.ts';

function direction(difference: number, by: number): Outcome {
  const why = `A difference of ${by} or more counts as a change.`;
  if (Math.abs(roundTo(difference, 3)) < by) return { option: 'similar', why };
  return { option: difference > 0 ? 'increased' : 'decreased', why };
}

/** Compares like with like: a biplane ejection fraction is never set against a Teichholz one. */
export const change: Rule = (reader, { measures: [name = ''] = [], by = 0 }) => {
  const [now, before] = [reader.number(name), reader.before(name)];
  if (now === undefined || !before || !reader.previous) return NOTHING;
  if (before.unit === 'cm' && isChild(reader.previous.subject))
    return { option: null, why: 'The earlier size was a child’s, and a heart grows with the body.' };
  return direction(now - rounded(before.key, before.value), by);
};

/** A child's heart should grow, so each size is judged by the body that it was measured in. */
export const zScoreChange: Rule = (reader, { measures: [name = ''] = [], by = 0 }) => {
  const [now, before] = [reader.measured(name)?.assessment, reader.before(name)?.assessment];
  if (!now || !before) return NOTHING;
  if (now.zScore === undefined || before.zScore === undefined)
    return { option: null, why: 'Both studies need a Z-score, and so a height and a weight.' };
  const outcome = direction(roundTo(now.zScore, 1) - roundTo(before.zScore, 1), by);
  return outcome.option === 'increased' && now.grade === 'HIGH' ? { ...outcome, option: 'enlarging' } : outcome;
};

function comparisons({ template }: Reader): [id: string, element: Element][] {
  return [...elementsOf(template)].filter(([, { rule }]) => rule === 'change' || rule === 'zScoreChange');
}

export const previousStudy: Rule = (reader) =>
  comparisons(reader).some(([id]) => reader.choice(id)) ? { option: 'compared' } : NOTHING;

function earlierValue(reader: Reader, { rule, measures: [name = ''] = [] }: Element): string | undefined {
  const before = reader.before(name);
  if (rule === 'change') return before && formatWithUnit(before.key, before.value);
  return before?.assessment.zScore === undefined ? undefined : formatZScore(before.assessment.zScore);
}

/** What has not changed shares one sentence, so that what has changed stands out. */
export function similarInWords(reader: Reader): string | null {
  const similar = comparisons(reader).flatMap(([id, element]) => {
    if (reader.choice(id) !== 'similar') return [];
    const words = element.label.replace(/^\p{Lu}(?=\p{Ll})/u, (initial) => initial.toLowerCase());
    const before = earlierValue(reader, element);
    return before ? `${words} (previously ${before})` : words;
  });
  return similar.length > 0 ? inWords.format(similar) : null;
}

export const similarValues: Rule = (reader) => (similarInWords(reader) ? { option: 'listed' } : NOTHING);

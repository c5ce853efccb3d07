import { sum } from 'es-toolkit/math';
import type { Problem } from '../contradictions.ts';
import type { Reader } from '../reader.ts';
import { labelOf } from '../template.ts';
import { NOTHING, ungraded, type Rule } from './outcome.ts';

/** Each main vessel's row in the calcium table, and its element among the coronary arteries. */
const MAIN_VESSELS = { lma: 'leftMain', lad: 'lad', lcx: 'lcx', rca: 'rca' };
/** Scores are rounded vessel by vessel. */
const ROUNDING = 2;

/** A vessel left empty is not a vessel without calcium, so there is no sum until all four are entered. */
function calciumSum({ content: { entries } }: Reader): number | undefined {
  const scores = Object.keys(MAIN_VESSELS).map((vessel) => entries[`${vessel}.calcium`]);
  if (!scores.every((score) => score !== undefined)) return undefined;
  return sum([entries['pda.calcium'] ?? 0, ...scores]);
}

export const calciumTotal = (reader: Reader): number | undefined =>
  reader.content.entries.calciumTotalEntered ?? calciumSum(reader);

export const calcium: Rule = (reader) => {
  const total = calciumTotal(reader);
  if (total === undefined) return { option: null, why: 'Enter the total, or LMA, LAD, LCx and RCA (0 for none).' };
  const { limits } = reader.template.rules;
  const highForAge = (reader.content.entries.mesa ?? 0) > limits.calciumHighPercentileAbove;
  if (total >= limits.calciumHighFrom || (highForAge && total >= limits.calciumHighByPercentileFrom))
    return { option: 'high' };
  if (total === 0) return { option: 'zero' };
  return { option: total <= limits.calciumLowUpTo ? 'low' : 'intermediate' };
};

export function calciumDoubts(reader: Reader): Problem[] {
  const { entries } = reader.content;
  const doubts = Object.entries(MAIN_VESSELS).flatMap(([row, vessel]): Problem | [] => {
    const [field, score = 0] = [`coronaries.${vessel}`, entries[`${row}.calcium`]];
    if (score === 0 || reader.choice(field) !== 'none') return [];
    return { field, message: `${labelOf(reader.template, field)}: no plaque, beside a calcium score of ${score}.` };
  });
  const [sum, entered] = [calciumSum(reader), entries.calciumTotalEntered];
  if (sum === undefined || entered === undefined || Math.abs(sum - entered) <= ROUNDING) return doubts;
  return [
    ...doubts,
    { field: 'calcium.score', message: `The total calcium score is ${entered}, but the vessels add up to ${sum}.` },
  ];
}

export const anyField: Rule = ({ content, template }, _element, id) => {
  const fields = Object.keys(template.sections[id.slice(0, id.indexOf('.'))]?.fields ?? {});
  return fields.some((name) => name in content.entries) ? { option: 'stated' } : NOTHING;
};

/** The three territories, each with its main artery first. */
const TERRITORIES = [
  ['lad', 'diagonals'],
  ['lcx', 'marginals', 'ramus'],
  ['rca', 'pda'],
];
/** An option's place here is its CAD-RADS number. */
const STENOSES = ['none', 'minimal', 'mild', 'moderate', 'severe', 'occluded'];
const [MODERATE, SEVERE] = [3, 4];
const VESSELS = ['leftMain', ...TERRITORIES.flat()];

const findingIn = ({ choice }: Reader, vessel: string): string | null => choice(`coronaries.${vessel}`);
const worstIn = (reader: Reader, vessels: string[]): number =>
  Math.max(0, ...vessels.map((vessel) => STENOSES.indexOf(findingIn(reader, vessel) ?? '')));
const partlyUnreadable = (reader: Reader): boolean =>
  VESSELS.some((vessel) => findingIn(reader, vessel) === 'nonDiagnostic');

export const cadRads: Rule = (reader) => {
  if (Object.values(MAIN_VESSELS).some((vessel) => findingIn(reader, vessel) === null)) {
    return { option: null, why: 'Needs a finding for the left main, LAD, LCx and RCA.' };
  }
  if (reader.choice('cadRads.stent') === 'restenosis' || reader.choice('cadRads.graft') !== null) {
    return ungraded('A graft or a narrowed stent changes which stenoses count. Choose the category.');
  }
  const worst = worstIn(reader, VESSELS);
  if (worst > SEVERE) return { option: 'category5' };
  const threeVessels = TERRITORIES.every((vessels) => worstIn(reader, vessels) >= SEVERE);
  if (threeVessels || worstIn(reader, ['leftMain']) >= MODERATE) return { option: 'category4B' };
  if (worst === SEVERE) return { option: 'category4A' };
  if (worst < MODERATE && partlyUnreadable(reader)) return { option: 'categoryN' };
  if (worst === 0 && (calciumTotal(reader) ?? 0) > 0)
    return ungraded('There is coronary calcium, but no vessel is given plaque.');
  return { option: `category${worst}` };
};

const ISCHAEMIA: Record<string, string> = { positive: 'I+', negative: 'I−', borderline: 'I±' };

/** `/P2/HRP`, or nothing. Plaque burden takes the graver of the calcium score and the segments involved. */
export function cadRadsModifiers(reader: Reader): string {
  const { choice, content, template } = reader;
  const { calciumFrom, segmentsFrom } = template.rules.plaqueBurden;
  const category = choice('cadRads.category');
  const burden = Math.max(
    calciumFrom.filter((from) => (calciumTotal(reader) ?? 0) >= from).length,
    segmentsFrom.filter((from) => (content.entries.segmentsInvolved ?? 0) >= from).length,
  );
  const modifiers = [
    burden > 0 && category !== 'category0' && `P${burden}`,
    partlyUnreadable(reader) && category !== 'categoryN' && 'N',
    choice('cadRads.highRiskPlaque') === 'HRP' && 'HRP',
    ISCHAEMIA[choice('cadRads.ischaemia') ?? ''],
    choice('cadRads.stent') && 'S',
    choice('cadRads.graft') && 'G',
    choice('cadRads.exception') && 'E',
  ];
  return modifiers.map((modifier) => (modifier ? `/${modifier}` : '')).join('');
}

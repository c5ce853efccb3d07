import { roundTo } from '../../measurements/rounding.ts';
import type { Reader } from '../reader.ts';
import { NOTHING, ungraded, type Rule } from './outcome.ts';

type Origin = 'ventricular' | 'supraventricular';
/** The two sections are named after the origin, and so are their entries. */
const originOf = (id: string): Origin => (id.startsWith('ventricular.') ? 'ventricular' : 'supraventricular');

function burdenOf({ content: { entries } }: Reader, origin: Origin): number | undefined {
  const beats = entries[`${origin}Beats`];
  return beats === undefined || !entries.totalBeats ? undefined : roundTo((100 * beats) / entries.totalBeats, 1);
}

export function printedBurden(reader: Reader, origin: Origin): string | null {
  const burden = burdenOf(reader, origin);
  if (burden === undefined) return null;
  return burden === 0 && reader.content.entries[`${origin}Beats`] ? 'under 0.1%' : `${burden}%`;
}

/** `45 s`, `6 min` or `4 h 12 min`. */
export function printedDuration(seconds: number | undefined): string | null {
  if (seconds === undefined) return null;
  if (seconds < 120) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  const parts = [
    [Math.floor(minutes / 60), 'h'],
    [minutes % 60, 'min'],
  ];
  return parts
    .filter(([count]) => count)
    .flat()
    .join(' ');
}

export function longestRunSeconds({ content: { entries } }: Reader, origin: Origin): number | undefined {
  const [beats, rate] = [entries[`${origin}LongestRun`], entries[`${origin}RunRate`]];
  return beats && rate ? roundTo((60 * beats) / rate, 1) : undefined;
}

export const ectopicBurden: Rule = (reader, _element, id) => {
  const origin = originOf(id);
  if (reader.content.entries[`${origin}Beats`] === 0) return { option: 'none' };
  const burden = burdenOf(reader, origin);
  if (burden === undefined) {
    const doubtful = `${origin}Beats` in reader.content.entries;
    return { option: null, doubtful, why: 'Needs the ectopic beats (0 for none) and the total beats.' };
  }
  const { occasionalFrom, frequentFrom } = reader.template.rules.holter;
  const why = `Rare under ${occasionalFrom}% of all beats, and frequent from ${frequentFrom}%.`;
  return { option: burden >= frequentFrom ? 'frequent' : burden >= occasionalFrom ? 'occasional' : 'rare', why };
};

export const ectopicRuns: Rule = (reader, _element, id) => {
  const { entries } = reader.content;
  const origin = originOf(id);
  const [runs, beats, rate] = ['Runs', 'LongestRun', 'RunRate'].map((name) => entries[origin + name]);
  if (runs === undefined && beats === undefined) return { option: null, why: 'Needs the number of runs (0 for none).' };
  if (runs === 0) return beats ? ungraded('There are no runs, but a longest run is entered.') : { option: 'none' };
  const seconds = longestRunSeconds(reader, origin);
  if (!seconds || !rate) return ungraded('Needs the beats and the rate of the longest run.');
  const { sustainedFromSeconds, tachycardiaAbove } = reader.template.rules.holter;
  if (rate <= tachycardiaAbove) return { option: 'slow', why: `Tachycardia is over ${tachycardiaAbove} bpm.` };
  const why = `The longest run lasts about ${seconds} s. It is sustained from ${sustainedFromSeconds} s.`;
  return { option: seconds >= sustainedFromSeconds ? 'sustained' : 'nonSustained', why };
};

export const atrialFibrillation: Rule = ({ content: { entries } }) => {
  const { afEpisodes, afBurden, afLongestMinutes } = entries;
  if (afEpisodes === undefined && afBurden === undefined)
    return { option: null, why: 'Needs the number of episodes (0 for none) or the burden.' };
  if (!afEpisodes && !afBurden && !afLongestMinutes) return { option: 'none' };
  if (afEpisodes === 0) return ungraded('There are no episodes, but a burden or a longest episode is entered.');
  return { option: afBurden === 100 ? 'throughout' : 'paroxysmal' };
};

export const pauses: Rule = ({ content: { entries }, template }) => {
  const { pauseFrom, longPauseFrom } = template.rules.holter;
  const { pauseCount } = entries;
  const longest = entries.longestPause === undefined ? undefined : roundTo(entries.longestPause, 1);
  if (longest === undefined) {
    if (pauseCount === undefined) return { option: null, why: 'Needs the number of pauses (0 for none).' };
    return pauseCount === 0 ? { option: 'none' } : ungraded('Needs the longest R-R interval.');
  }
  const paused = longest >= pauseFrom;
  if (pauseCount !== undefined && paused !== pauseCount > 0)
    return ungraded(`The number of pauses and the longest R-R interval disagree: a pause is ${pauseFrom} s or more.`);
  return { option: longest >= longPauseFrom ? 'long' : paused ? 'short' : 'none' };
};

export const heartRates: Rule = ({ content: { entries } }) => {
  const known = [entries.meanRate, entries.minRate, entries.maxRate].filter((rate) => rate !== undefined);
  return known.length === 3 ? { option: 'stated' } : known.length > 0 ? { option: 'partly' } : NOTHING;
};

export const recordingLength: Rule = ({ content: { entries } }) =>
  entries.recordingHours === undefined && entries.recordingDays === undefined ? NOTHING : { option: 'stated' };

/** Fibrillation throughout is the rhythm. Any other is the reader's to name. */
export const predominantRhythm: Rule = ({ content }) =>
  content.entries.afBurden === 100 ? { option: 'atrialFibrillation' } : NOTHING;

export const symptomEvents: Rule = ({ content: { entries } }) => {
  if (entries.symptomEvents === undefined) return NOTHING;
  return { option: entries.symptomEvents === 0 ? 'none' : 'reported' };
};

/** The elements that are drafted from a count. */
export const COUNTED = ['ventricular', 'supraventricular']
  .flatMap((origin) => [`${origin}.burden`, `${origin}.runs`])
  .concat('fibrillation.presence', 'pauses.pauses');

/** Never drafted. It keeps Normal study from calling a recording unremarkable while some of its numbers are in doubt. */
export const noArrhythmia: Rule = ({ outcome }) =>
  COUNTED.some((id) => outcome(id).doubtful) ? { option: null, doubtful: true } : NOTHING;

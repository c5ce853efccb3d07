import { formatDate } from '../dates.ts';
import { formatZScore } from '../measurements/assess.ts';
import { isMeasurementKey } from '../measurements/catalogue.ts';
import type { MeasurementValue } from '../measurements/derive.ts';
import { formatWithUnit, withUnit } from '../measurements/format.ts';
import { roundTo } from '../measurements/rounding.ts';
import type { Reader } from './reader.ts';
import { AMBULATORY_PLACEHOLDERS } from './rules/ambulatory.ts';
import { similarInWords } from './rules/comparison.ts';
import { cadRadsModifiers, calciumTotal } from './rules/ct.ts';
import { diastolicExclusion } from './rules/diastolic.ts';
import { longestRunSeconds, printedBurden, printedDuration } from './rules/holter.ts';
import { dukeScore, peakHeartRate, percentPredicted, predictedHeartRate, stressEf } from './rules/stress.ts';
import {
  defectsInWords,
  improvedSegments,
  inducedScores,
  inducedSegments,
  peakScores,
  restingScores,
} from './rules/wall-motion.ts';
import { fieldsOf, type NumberField, type Template } from './template.ts';
import { inWords, printedIndex, segmentsInWords } from './wall-motion.ts';

const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: 'st', two: 'nd', few: 'rd' };
const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });

const quantity = (value: number | undefined, unit = ''): string | null =>
  value === undefined ? null : withUnit(String(value), unit);
const printed = (found: MeasurementValue | undefined, { subject }: Reader): string | null =>
  found ? formatWithUnit(found.key, found.value, subject) : null;

/** Placeholders that are worked out, rather than measured or entered. */
const DERIVED: Record<string, (reader: Reader) => string | null> = {
  efAndMethod: (reader) => {
    const ef = reader.measured('ef');
    const methods: Record<string, string> = reader.template.rules.efMethods;
    return ef ? `${printed(ef, reader)} ${methods[ef.key]}` : null;
  },
  atRest: ({ template }) => (template.stages.length > 1 ? ' at rest' : ''),
  stressEf: (reader) => printed(stressEf(reader), reader),
  previousDate: ({ previous }) => previous && formatDate(previous.date),
  similarValues: similarInWords,
  diastolicExclusion,
  restingDefects: (reader) => defectsInWords(restingScores(reader)),
  restingIndex: (reader) => printedIndex(restingScores(reader)),
  stressIndex: (reader) => printedIndex(peakScores(reader)),
  inducedDefects: (reader) => defectsInWords(inducedScores(reader)),
  inducedCount: (reader) => {
    const { length } = inducedSegments(reader);
    return length > 0 ? `${length} of 16 segments` : null;
  },
  inducedTerritories: (reader) => {
    const arteries = new Set(inducedSegments(reader).map(({ artery }) => artery));
    return arteries.size > 0 ? `${inWords.format(arteries)} ${arteries.size > 1 ? 'territories' : 'territory'}` : null;
  },
  improvedSegments: (reader) => {
    const segments = improvedSegments(reader);
    return segments.length > 0 ? segmentsInWords(segments) : null;
  },
  peakHeartRate: (reader) => quantity(peakHeartRate(reader), 'bpm'),
  predictedHeartRate: (reader) => quantity(predictedHeartRate(reader), 'bpm'),
  percentPredicted: (reader) => quantity(percentPredicted(reader), '%'),
  dukeScore: (reader) => quantity(dukeScore(reader)),
  calciumTotal: (reader) => quantity(calciumTotal(reader)),
  mesaPercentile: ({
    content: {
      entries: { mesa },
    },
  }) => (mesa === undefined ? null : `${mesa}${SUFFIXES[ordinals.select(mesa)] ?? 'th'} percentile`),
  cadRadsModifiers,
  ventricularBurden: (reader) => printedBurden(reader, 'ventricular'),
  supraventricularBurden: (reader) => printedBurden(reader, 'supraventricular'),
  ventricularRunTime: (reader) => printedDuration(longestRunSeconds(reader, 'ventricular')),
  supraventricularRunTime: (reader) => printedDuration(longestRunSeconds(reader, 'supraventricular')),
  afLongest: ({ content: { entries } }) => printedDuration(entries.afLongestMinutes && entries.afLongestMinutes * 60),
  ...AMBULATORY_PLACEHOLDERS,
};

function printedEntry(entry: number, { decimals, unit, counts }: NumberField): string | null {
  const value = roundTo(entry, decimals);
  return counts ? `${value.toLocaleString('en-AU')} ${counts}${value === 1 ? '' : 's'}` : quantity(value, unit);
}

export function placeholderText(name: string, reader: Reader): string | null {
  if (Object.hasOwn(DERIVED, name)) return DERIVED[name]?.(reader) ?? null;
  const [prefix, measure = ''] = name.split('.');
  if (prefix === 'previous') return printed(reader.before(measure), reader);
  if (prefix === 'z' || prefix === 'previousZ') {
    const zScore = (prefix === 'z' ? reader.measured(measure) : reader.before(measure))?.assessment.zScore;
    return zScore === undefined ? null : formatZScore(zScore);
  }
  const entry = Object.hasOwn(reader.content.entries, name) ? reader.content.entries[name] : undefined;
  const field = entry === undefined ? undefined : fieldsOf(reader.template).get(name);
  if (field && entry !== undefined) return printedEntry(entry, field);
  return printed(reader.measured(name), reader);
}

export function isPlaceholder(name: string, template: Template): boolean {
  const measure = name.replace(/^(previous|previousZ|z)\./, '');
  const measured = isMeasurementKey(measure) || Object.hasOwn(template.rules.preferred, measure);
  return measured || Object.hasOwn(DERIVED, name) || fieldsOf(template).has(name);
}

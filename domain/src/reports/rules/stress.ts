import type { MeasurementValue } from '../../measurements/derive.ts';
import { rounded } from '../../measurements/format.ts';
import { roundTo } from '../../measurements/rounding.ts';
import type { Reader } from '../reader.ts';
import { NOTHING, type Rule } from './outcome.ts';
import { inducedSegments } from './wall-motion.ts';

/** The cart's rates are those of the images, which are taken as the heart slows, so only the stage table counts. */
export function peakHeartRate({ content }: Reader): number | undefined {
  if (content.entries['peak.heartRate'] === undefined) return undefined;
  const rates = Object.entries(content.entries).filter(([name]) => /^(peak|stage\d|dose\d+)\.heartRate$/.test(name));
  return Math.max(...rates.map(([, rate]) => rate));
}

export function predictedHeartRate({ subject, template }: Reader): number | undefined {
  return subject.age === null ? undefined : template.rules.limits.maximumHeartRateAtBirth - subject.age;
}

export function percentPredicted(reader: Reader): number | undefined {
  const [peak, predicted] = [peakHeartRate(reader), predictedHeartRate(reader)];
  return peak === undefined || predicted === undefined ? undefined : roundTo((100 * peak) / predicted, 0);
}

const ANGINA_INDEX: Record<string, number> = { none: 0, dyspnoea: 0, atypical: 0, angina: 1, limitingAngina: 2 };

export function dukeScore({ content, choice }: Reader): number | undefined {
  const { exerciseMinutes, stDeviation } = content.entries;
  const angina = ANGINA_INDEX[choice('stress.symptoms') ?? ''];
  const applies = choice('stress.protocol') === 'bruce' && choice('stress.ecg') !== 'uninterpretable';
  if (!applies || exerciseMinutes === undefined || stDeviation === undefined || angina === undefined) return undefined;
  return roundTo(exerciseMinutes - 5 * stDeviation - 4 * angina, 0);
}

export const heartRateResponse: Rule = (reader) => {
  const percent = percentPredicted(reader);
  if (percent === undefined) return { option: null, why: 'Needs the heart rate at Peak and the birth date.' };
  return { option: percent >= reader.template.rules.limits.targetHeartRatePercent ? 'reached' : 'notReached' };
};

export const duke: Rule = (reader) => {
  const score = dukeScore(reader);
  if (score === undefined) {
    return { option: null, why: 'Needs the Bruce protocol, exercise time, ST deviation (0 for none) and symptoms.' };
  }
  const { dukeLowFrom, dukeHighUpTo } = reader.template.rules.limits;
  const why = 'Minutes − 5 × ST deviation − 4 × angina index.';
  if (score >= dukeLowFrom) return { option: 'low', why };
  return { option: score <= dukeHighUpTo ? 'high' : 'moderate', why };
};

/** By the same method as at rest. */
export function stressEf({ measured, values }: Reader): MeasurementValue | undefined {
  return values.find(({ key, stage }) => key === measured('ef')?.key && /peak|post/i.test(stage ?? ''));
}

export const stressEjectionFraction: Rule = (reader, { by = 0 }) => {
  const [rest, stress] = [reader.number('ef'), stressEf(reader)];
  if (rest === undefined || !stress) return NOTHING;
  const rise = rounded(stress.key, stress.value) - rest;
  const why = `A difference of ${by} points or more counts as a change.`;
  if (Math.abs(rise) < by) return { option: 'flat', why };
  return { option: rise > 0 ? 'rose' : 'fell', why };
};

const OTHER_SIGNS: Record<string, string[]> = {
  'response.ejectionFraction': ['fell'],
  'stress.ecg': ['depression', 'elevation'],
  'stress.symptoms': ['angina', 'limitingAngina'],
  'stress.pressure': ['hypotensive'],
  'response.global': ['flat', 'dilated'],
};
const hasOtherSigns = (choice: Reader['choice']): boolean =>
  Object.entries(OTHER_SIGNS).some(([id, values]) => values.includes(choice(id) ?? ''));

export const stressResult: Rule = (reader) => {
  const response = reader.choice('response.wallMotion');
  if (response === 'inducible') {
    if (inducedSegments(reader).length > 1) return { option: 'positive' };
    return { option: 'positive', needsAcceptance: true, why: 'Only one segment worsened.' };
  }
  if (response === null) return NOTHING;
  const heartRate = reader.choice('stress.heartRate');
  const option = heartRate === 'notReached' ? 'submaximal' : 'negative';
  const awaiting = (why: string): ReturnType<Rule> => ({ option, needsAcceptance: true, why });
  if (heartRate === null) return awaiting('The heart rate at Peak has not been entered.');
  if (response === 'noneWhereSeen') return awaiting('Some segments were not seen.');
  if (hasOtherSigns(reader.choice)) {
    return awaiting('Wall motion is normal, but the ECG, symptoms or global response are not.');
  }
  return { option };
};

/** Without images, the ST segments give the result. */
export const exerciseEcgResult: Rule = ({ choice, content, template }) => {
  const [ecg, heartRate] = [choice('stress.ecg'), choice('stress.heartRate')];
  const { stDeviation } = content.entries;
  const { ischaemicStFrom } = template.rules.limits;
  const awaiting = (option: string, why: string): ReturnType<Rule> => ({ option, needsAcceptance: true, why });
  if (ecg === null) return { option: null, why: 'Needs the stress ECG finding.' };
  if (ecg === 'uninterpretable') return { option: 'nonDiagnostic' };
  if (['leftBundle', 'paced'].includes(choice('stress.restingEcg') ?? ''))
    return awaiting('nonDiagnostic', 'The resting ECG hides ischaemic ST change.');
  if (ecg === 'upsloping') return awaiting('equivocal', 'The ST depression was upsloping.');
  if (ecg !== 'negative') {
    const slight = stDeviation !== undefined && stDeviation < ischaemicStFrom;
    return slight ? awaiting('equivocal', `The ST deviation is under ${ischaemicStFrom} mm.`) : { option: 'positive' };
  }
  const option = heartRate === 'notReached' ? 'submaximal' : 'negative';
  if (heartRate === null) return awaiting(option, 'The heart rate at Peak has not been entered.');
  if ((stDeviation ?? 0) >= ischaemicStFrom)
    return awaiting(option, `An ST deviation of ${stDeviation} mm is entered.`);
  if (hasOtherSigns(choice))
    return awaiting(option, 'The ST segments are normal, but the symptoms or the pressure are not.');
  return { option };
};

import { keysOf } from '../../entities/choices.ts';
import {
  extentOf,
  meansOf,
  PERIODS,
  printedPressure,
  readingsIn,
  type Ambulatory,
  type Means,
  type Period,
} from '../../holter/ambulatory.ts';
import { roundTo } from '../../measurements/rounding.ts';
import { isChild } from '../../measurements/subject.ts';
import type { Reader } from '../reader.ts';
import { inWords } from '../wall-motion.ts';
import { NOTHING, ungraded, type Outcome, type Rule } from './outcome.ts';

type Place = Period | 'clinic';

/** From the imported readings where there are any, otherwise as typed. */
function pressureIn({ content: { ambulatory, entries } }: Reader, place: Place): Means | undefined {
  if (ambulatory && place !== 'clinic') return meansOf(readingsIn(ambulatory, place));
  const [systolic, diastolic, heartRate] = ['systolic', 'diastolic', 'heartRate'].map(
    (name) => entries[`${place}.${name}`],
  );
  return systolic === undefined || diastolic === undefined ? undefined : { systolic, diastolic, heartRate };
}

/** Either number is enough. Undefined where the pressure is not known. */
function isRaised(reader: Reader, place: Place): boolean | undefined {
  const [means, from] = [pressureIn(reader, place), reader.template.rules.ambulatory.raisedFrom[place]];
  return means && (roundTo(means.systolic, 0) >= from.systolic || roundTo(means.diastolic, 0) >= from.diastolic);
}

/** The fall in systolic pressure during sleep, in percent. */
function nightDip(reader: Reader): number | undefined {
  const [awake, asleep] = [pressureIn(reader, 'awake'), pressureIn(reader, 'asleep')];
  return awake && asleep && roundTo((100 * (awake.systolic - asleep.systolic)) / awake.systolic, 1);
}

const attemptsOf = ({ readings, failed }: Ambulatory): number => readings.length + failed;
const percentValid = (record: Ambulatory): number =>
  roundTo((100 * readingsIn(record, 'whole').length) / attemptsOf(record), 0);

export const ambulatoryAdequacy: Rule = ({ content: { ambulatory }, template }) => {
  if (!ambulatory) return NOTHING;
  const { awake, asleep, percent } = template.rules.ambulatory.adequateFrom;
  const enough =
    readingsIn(ambulatory, 'awake').length >= awake &&
    readingsIn(ambulatory, 'asleep').length >= asleep &&
    percentValid(ambulatory) >= percent;
  const why = `An adequate recording has ${awake} awake and ${asleep} asleep readings, with ${percent}% of attempts valid.`;
  return { option: enough ? 'adequate' : 'inadequate', why };
};

/** Adult thresholds are for adults, and a grade from too few readings waits for the reader. */
function graded(grade: (reader: Reader) => Outcome): Rule {
  return (reader) => {
    const outcome = grade(reader);
    if (!outcome.option) return outcome;
    if (reader.subject.age === null) return ungraded('Thresholds depend on age, and the birth date is not recorded.');
    if (isChild(reader.subject)) return ungraded('Adult thresholds do not apply under 18 years.');
    if (reader.choice('recording.adequacy') !== 'inadequate') return outcome;
    return { ...outcome, needsAcceptance: true, doubtful: true, why: 'There are too few valid readings to be sure.' };
  };
}

export const ambulatoryMeans: Rule = (reader) => {
  const known = keysOf(PERIODS).filter((period) => pressureIn(reader, period));
  return known.length === 3 ? { option: 'stated' } : known.length > 0 ? { option: 'partly' } : NOTHING;
};

export const ambulatoryGrade = graded((reader) => {
  const raised = keysOf(PERIODS).map((period) => isRaised(reader, period));
  const [whole, awake, asleep] = raised;
  if (whole === false && awake === false && asleep) return { option: 'nocturnal' };
  if (raised.includes(true)) return { option: 'hypertension' };
  if (raised.every((each) => each === false)) return { option: 'normal' };
  const why = 'Needs the 24-hour, awake and asleep means.';
  return raised.includes(false) ? ungraded(why) : { option: null, why };
});

export const dipping = graded((reader) => {
  const dip = nightDip(reader);
  if (dip === undefined) return { option: null, why: 'Needs the awake and asleep means.' };
  const { normalDipFrom, extremeDipAbove } = reader.template.rules.ambulatory;
  const why = '100 × (awake − asleep) / awake, of the mean systolic pressures.';
  if (dip < 0) return { option: 'riser', why };
  return { option: dip < normalDipFrom ? 'nonDipper' : dip > extremeDipAbove ? 'extreme' : 'normal', why };
});

export const clinicPattern = graded((reader) => {
  const [inClinic, grade] = [isRaised(reader, 'clinic'), reader.choice('pressure.grade')];
  if (inClinic === undefined || grade === null) return NOTHING;
  if (inClinic === (grade !== 'normal')) return { option: 'agrees' };
  return { option: inClinic ? 'whiteCoat' : 'masked' };
});

type Placeholder = (reader: Reader) => string | null;
const pressure =
  (place: Place): Placeholder =>
  (reader) => {
    const means = pressureIn(reader, place);
    return means ? `${printedPressure(means)} mmHg` : null;
  };
const ofRecord =
  (print: (record: Ambulatory) => string): Placeholder =>
  ({ content }) =>
    content.ambulatory ? print(content.ambulatory) : null;

export const AMBULATORY_PLACEHOLDERS: Record<string, Placeholder> = {
  wholeMean: pressure('whole'),
  awakeMean: pressure('awake'),
  asleepMean: pressure('asleep'),
  clinicPressure: pressure('clinic'),
  nightChange(reader) {
    const dip = nightDip(reader);
    return dip === undefined ? null : `${Math.abs(dip)}%`;
  },
  raisedMeans(reader) {
    const raised = keysOf(PERIODS).filter((period) => isRaised(reader, period));
    const names = inWords.format(raised.map((period) => PERIODS[period].toLowerCase()));
    return raised.length === 0 ? null : `${names} ${raised.length > 1 ? 'means' : 'mean'}`;
  },
  monitoredHours: ofRecord((record) => {
    const [from, to] = extentOf(record);
    return `${roundTo((to - from) / 60, 1)} hours`;
  }),
  validReadings: ofRecord((record) => `${readingsIn(record, 'whole').length} of ${attemptsOf(record)}`),
  awakeReadings: ofRecord((record) => `${readingsIn(record, 'awake').length}`),
  asleepReadings: ofRecord((record) => `${readingsIn(record, 'asleep').length}`),
  sleepTimes: ofRecord(({ asleepFrom, asleepUntil }) => `${asleepFrom} to ${asleepUntil}`),
};

export const sleepTimes: Rule = ({ content }) => (content.ambulatory ? { option: 'stated' } : NOTHING);

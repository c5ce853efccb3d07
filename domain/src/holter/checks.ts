import { formatDate } from '../dates.ts';
import type { Checks } from '../reports/checks.ts';
import { observationsOf } from '../reports/content.ts';
import type { Problem } from '../reports/contradictions.ts';
import type { Reader } from '../reports/reader.ts';
import { COUNTED } from '../reports/rules/holter.ts';
import { fieldsOf, labelOf } from '../reports/template.ts';
import { extentOf, minutesOf } from './ambulatory.ts';
import { NOT_THIS_PATIENT } from './test-data.ts';

/** The first of each pair cannot exceed the second. */
const ORDERED = [
  ['minRate', 'meanRate'],
  ['meanRate', 'maxRate'],
  ['minRate', 'maxRate'],
  ['ventricularBeats', 'totalBeats'],
  ['supraventricularBeats', 'totalBeats'],
  ['ventricularLongestRun', 'ventricularBeats'],
  ['supraventricularLongestRun', 'supraventricularBeats'],
  ...['whole', 'awake', 'asleep', 'clinic'].map((row) => [`${row}.diastolic`, `${row}.systolic`]),
];
const NEAR_STUDY_DAYS = 7;

function outOfOrder({ content: { entries }, template }: Reader): Problem[] {
  const fields = fieldsOf(template);
  return ORDERED.flatMap(([lesser = '', greater = '']) => {
    const [low, high] = [fields.get(lesser), fields.get(greater)];
    if (!low || !high || (entries[lesser] ?? -Infinity) <= (entries[greater] ?? Infinity)) return [];
    return { field: lesser, message: `“${low.label}” cannot be more than “${high.label}”.` };
  });
}

/** Every burden is divided by the total, so a digit too many or too few there is worth catching. */
function doubtfulTotal({ content: { entries } }: Reader): Problem[] {
  const {
    totalBeats,
    meanRate,
    recordingDays,
    recordingHours = 24 * (recordingDays ?? 0),
    analysedPercent = 100,
  } = entries;
  if (!totalBeats || !meanRate || !recordingHours) return [];
  const expected = (meanRate * 60 * recordingHours * analysedPercent) / 100;
  if (totalBeats > expected / 1.5 && totalBeats < expected * 1.5) return [];
  const message = `The total of ${totalBeats} beats does not fit the mean rate and the duration, which give about ${Math.round(expected)}.`;
  return [{ field: 'recording.duration', message }];
}

function doubtfulSources({ holter, content: { ambulatory } }: Reader): Problem[] {
  if (!holter) return [];
  const began = ambulatory?.readings[0]?.at.slice(0, 10);
  const daysApart = ambulatory ? Math.abs(extentOf(ambulatory)[0] - minutesOf(`${holter.day}T12:00`)) / (24 * 60) : 0;
  return [
    !holter.hasTestData && !ambulatory && 'No test data has been uploaded, so the report will go without it.',
    holter.namesSomeoneElse && NOT_THIS_PATIENT,
    began &&
      daysApart > NEAR_STUDY_DAYS &&
      `The readings begin on ${formatDate(began)}, but the study is dated ${formatDate(holter.day)}.`,
  ].flatMap((message) => (message ? { field: 'testData', message } : []));
}

/** A number that gave no sentence would otherwise be missing from the report without a word. */
function unreported({ content, template, outcome }: Reader): Problem[] {
  const observations = observationsOf(content);
  return COUNTED.flatMap((field) => {
    const { doubtful, why } = outcome(field);
    const isUnsaid = doubtful && !content.plainText && !observations.get(field)?.sentence.trim();
    return isUnsaid ? { field, message: `${labelOf(template, field)} is left out. ${why}` } : [];
  });
}

export function holterChecks(reader: Reader): Checks {
  return {
    blocking: outOfOrder(reader),
    warnings: [...doubtfulSources(reader), ...doubtfulTotal(reader), ...unreported(reader)],
  };
}

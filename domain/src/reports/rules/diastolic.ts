import type { Reader } from '../reader.ts';
import { forAdults, gradeOf, isRaised, NOTHING, ungraded, type Outcome, type Rule } from './outcome.ts';

/** What the report already says that makes the guideline's algorithms unsafe. */
export function diastolicExclusion(reader: Reader, except?: string): string | null {
  const exclusions = Object.entries<Record<string, string>>(reader.template.rules.diastolicExclusions).filter(
    ([id]) => id !== except,
  );
  const found = exclusions.map(([id, words]) => Object.entries(words).find(([value]) => value === reader.choice(id)));
  return found.find(Boolean)?.[1] ?? null;
}

/** The three signs of raised filling pressure, as far as they were measured. */
function pressureSigns(reader: Reader): boolean[] {
  return ['eOverEPrime', 'trVmax', 'laIndex'].flatMap((name) => gradeOf(reader, name) ?? []).map(isRaised);
}

const tally = (signs: boolean[]): string => `${signs.filter(Boolean).length} of ${signs.length}`;

function gradeByInflow(reader: Reader, dysfunctionShown: boolean): Outcome {
  const { limits } = reader.template.rules;
  const [ratio, e] = [reader.number('eOverA'), reader.number('mvE')];
  if (ratio === undefined || e === undefined) {
    return { option: dysfunctionShown ? 'dysfunction' : null, why: 'Grading needs the mitral E and A velocities.' };
  }
  if (ratio >= limits.restrictiveEOverAFrom)
    return { option: 'grade3', why: `E/A is ${limits.restrictiveEOverAFrom} or more.` };
  if (ratio <= limits.impairedEOverAUpTo && e <= limits.impairedEUpTo) {
    return {
      option: 'grade1',
      why: `E/A is at most ${limits.impairedEOverAUpTo} and E at most ${limits.impairedEUpTo} cm/s.`,
    };
  }
  const signs = pressureSigns(reader);
  const why = `Signs of raised filling pressure (E/e', TR velocity, LA volume): ${tally(signs)} measured.`;
  if (signs.filter((sign) => sign).length >= 2) return { option: 'grade2', why };
  if (signs.filter((sign) => !sign).length >= 2) return { option: 'grade1', why };
  return { option: dysfunctionShown ? 'dysfunction' : 'indeterminate', why };
}

function grade(reader: Reader): Outcome {
  const ef = reader.number('ef');
  if (ef === undefined) return { option: null, why: 'The choice of algorithm needs an ejection fraction.' };
  const diseased = reader.choice('lv.diastolicExclusions') === 'myocardialDisease';
  if (diseased || ef < reader.template.rules.limits.reducedEfBelow) return gradeByInflow(reader, false);

  const relaxation = ['ePrimeSeptal', 'ePrimeLateral'].flatMap((name) => gradeOf(reader, name) ?? []);
  if (relaxation.length === 0) return { option: null, why: "Grading needs a septal or lateral e'." };
  const criteria = [relaxation.includes('LOW'), ...pressureSigns(reader)];
  const share = criteria.filter(Boolean).length / criteria.length;
  if (share > 0.5) return gradeByInflow(reader, true);
  const why = `Criteria for dysfunction (e', E/e', TR velocity, LA volume): ${tally(criteria)} measured.`;
  return { option: share < 0.5 ? 'normal' : 'indeterminate', why };
}

const byGuideline: Rule = forAdults((reader) => {
  if (diastolicExclusion(reader)) return { option: 'notGraded' };
  const outcome = grade(reader);
  const known = reader.choice('study.rhythm') !== null && reader.choice('lv.diastolicExclusions') !== null;
  if (known || outcome.option === null) return outcome;
  const why = `${outcome.why} The rhythm and the limits to grading have not both been entered.`;
  return { ...outcome, needsAcceptance: true, why };
});

/** Numbers never give the rhythm, but a missing A wave is reason enough not to assume sinus. */
export const rhythm: Rule = ({ measured }) =>
  measured('mvE') && !measured('mvA')
    ? ungraded('A mitral E wave was measured but no A wave. Choose the rhythm.')
    : NOTHING;

/** Myocardial disease changes the algorithm, and numbers cannot tell it from an athlete's heart. The reader must say. */
export const myocardialDisease: Rule = (reader, _element, id) => {
  const matters = reader.measured('mvE') && (reader.number('ef') ?? 0) >= reader.template.rules.limits.reducedEfBelow;
  const suspected =
    /ntric$|asymmetric/.test(reader.choice('lv.geometry') ?? '') || reader.choice('lv.wallMotion') === 'regional';
  if (!matters || !suspected || diastolicExclusion(reader, id)) return NOTHING;
  return ungraded('Say whether the hypertrophy or wall motion defect is myocardial disease: it changes the grade.');
};

/** ASE/EACVI 2016. Without mitral inflow there is nothing to say. */
export const diastolic: Rule = (reader, element, id) =>
  reader.measured('mvE') ? byGuideline(reader, element, id) : NOTHING;

import type { Grade } from '../../measurements/adult-ranges.ts';
import { isChild } from '../../measurements/subject.ts';
import type { Reader } from '../reader.ts';
import { optionOf, type Element } from '../template.ts';

export interface Outcome {
  option: string | null;
  /** The reasoning; or why there is no option, or why it awaits the reader. */
  why?: string;
  /** It enters the report only when the reader accepts it. */
  needsAcceptance?: boolean;
  /** Something was measured but not graded, so nothing but a person should fill the element. */
  doubtful?: boolean;
}

export type Rule = (reader: Reader, element: Element, id: string) => Outcome;

export const NOTHING: Outcome = { option: null };
export const ungraded = (why: string | undefined): Outcome => ({ option: null, why, doubtful: true });
export const gradeOf = (reader: Reader, name: string): Grade | undefined => reader.measured(name)?.assessment.grade;
export const isRaised = (grade: Grade | undefined): boolean =>
  ['HIGH', 'MILD', 'MODERATE', 'SEVERE'].includes(grade ?? '');

/** A rule that follows adult guidelines, and runs only where one of the element's measures was taken. */
export function forAdults(rule: Rule): Rule {
  return (reader, element, id) => {
    if (!element.measures?.some((name) => reader.measured(name))) return NOTHING;
    if (reader.subject.age === null) return ungraded('Ranges depend on age, and the birth date is not recorded.');
    if (isChild(reader.subject)) return ungraded('Adult ranges do not apply under 18 years.');
    const structure = id.replace(/\..*/, '.structure');
    if (optionOf(reader.template, structure, reader.choice(structure))?.prosthetic) {
      return ungraded('The scales of a native valve do not apply to a repaired or replaced one.');
    }
    return rule(reader, element, id);
  };
}

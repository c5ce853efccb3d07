import type { HolterContext } from '../holter/test-data.ts';
import { isMeasurementKey } from '../measurements/catalogue.ts';
import { findValue, type MeasurementValue, type Withheld } from '../measurements/derive.ts';
import { rounded } from '../measurements/format.ts';
import type { Subject } from '../measurements/subject.ts';
import { observationsOf, type ReportContent } from './content.ts';
import type { Lookup } from './phrase.ts';
import { placeholderText } from './placeholders.ts';
import { RULES } from './rules/all.ts';
import { NOTHING, type Outcome } from './rules/outcome.ts';
import { elementsOf, type Template } from './template.ts';
import type { WallScore } from './wall-motion.ts';

/** What a report is written from. */
export interface ReportContext {
  template: Template;
  subject: Subject;
  values: MeasurementValue[];
  withheld: Withheld[];
  /** The date is plain, as the site's calendar had it. */
  previous: { date: string; subject: Subject; values: MeasurementValue[] } | null;
  /** The wall scores in the cart's reports, by stage. */
  cartScores: Record<string, WallScore[]>;
  /** Of a Holter-like study. */
  holter?: HolterContext;
}

/** One report and its study, as the rules see them. A name is a catalogue key, or stands for the best of several. */
export interface Reader extends ReportContext {
  content: ReportContent;
  measured: (name: string) => MeasurementValue | undefined;
  /** Rounded as it is printed, so that a sentence never disagrees with its own number. */
  number: (name: string) => number | undefined;
  /** The same measurement, by the same method, in the previous study. */
  before: (name: string) => MeasurementValue | undefined;
  /** What the rules make of an element. */
  outcome: (id: string) => Outcome;
  /** The option that an element has in the report: a person's, otherwise the rules'. */
  choice: (id: string) => string | null;
  lookup: Lookup;
}

export function readerOf(content: ReportContent, context: ReportContext): Reader {
  const { template, values, previous } = context;
  const observations = observationsOf(content);
  const preferred = new Map<string, string[]>(Object.entries(template.rules.preferred));
  const outcomes = new Map<string, Outcome>();
  const texts = new Map<string, string | null>();

  const reader: Reader = {
    ...context,
    content,
    measured: (name) =>
      (preferred.get(name) ?? [name])
        .filter(isMeasurementKey)
        .map((key) => findValue(values, key))
        .find((found) => found !== undefined),
    number: (name) => {
      const found = reader.measured(name);
      return found && rounded(found.key, found.value);
    },
    before: (name) => {
      const found = reader.measured(name);
      return found && findValue(previous?.values ?? [], found.key);
    },
    outcome: (id) => {
      const element = elementsOf(template).get(id);
      const outcome =
        outcomes.get(id) ?? (element?.rule ? RULES[element.rule]?.(reader, element, id) : null) ?? NOTHING;
      outcomes.set(id, outcome);
      return outcome;
    },
    choice: (id) => {
      const observation = observations.get(id);
      if (observation && (!observation.drafted || content.plainText)) return observation.value;
      const { option, needsAcceptance } = reader.outcome(id);
      return needsAcceptance ? null : option;
    },
    lookup: (name) => {
      if (!texts.has(name)) texts.set(name, placeholderText(name, reader));
      return texts.get(name) ?? null;
    },
  };
  return reader;
}

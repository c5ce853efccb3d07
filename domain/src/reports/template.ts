import type RULES from '@chordae/templates/reports/rules.json';
import type { Grade, NormalRange } from '../measurements/adult-ranges.ts';

export interface Option {
  label: string;
  sentence: string;
  /** Choosing it adds a conclusion: in these words, or with `true` in the finding's own. */
  conclusion?: string | true;
  /** Heavier conclusions come first. */
  weight?: number;
  /** Options of other elements that cannot be true beside it. */
  excludes?: Record<string, string[]>;
  /** Any option of this weight or more cannot be true beside it either. */
  excludesFromWeight?: number;
  /** Values that must lie in a range for it to be true of any patient. */
  expects?: Record<string, NormalRange>;
  /** Where the rules give this option, a reader may choose any of these without contradicting them. */
  covers?: string[];
  /** It flags the values and leaves the grade to the reader. */
  ungraded?: boolean;
  /** The scales of a native valve do not apply. */
  prosthetic?: boolean;
}

export interface Element {
  label: string;
  /** Without options it is free text. */
  options?: Record<string, Option>;
  /** The rule that drafts it. */
  rule?: string;
  /** The measurements behind it, best first. */
  measures?: string[];
  /** The option for a grade, where that is not the grade's own name in lower case. */
  grades?: Partial<Record<Grade, string>>;
  /** By how many grades the measures may differ before they are discordant. */
  spread?: number;
  /** The least difference from the previous study that counts as a change. */
  by?: number;
  /** It is drafted only while that element is empty. */
  standsInFor?: string;
  scheme?: string;
  /** Its sentence starts a line. */
  newLine?: boolean;
}

export interface NumberField {
  label: string;
  unit: string;
  min: number;
  max: number;
  decimals: number;
  /** What it counts, in the singular. A sentence then says `1 run` or `3 runs`. */
  counts?: string;
  /** The placeholder whose value stands while the field is empty. */
  otherwise?: string;
}

/** A table of number fields. A cell's entry is named `row.column`. */
export interface Grid {
  heading: string;
  rowLabel: string;
  rows: Record<string, string>;
  columns: Record<string, NumberField>;
  /** The placeholder that gives its last row. */
  total?: string;
  /** Imported ambulatory readings take its place. */
  fromReadings?: boolean;
}

export interface Section {
  /** The name of its file, which several templates may share. */
  name: string;
  label: string;
  tab: string;
  elements: Record<string, Element>;
  fields?: Record<string, NumberField>;
  grid?: Grid;
}

/** A sentence template: findings by element id, and whatever else it brings. */
export interface SentenceSet {
  findings: Record<string, { value: string | null; wording?: string; conclusion?: boolean }>;
  conclusions?: string[];
  recommendations?: string;
  /** Scores every unscored stage as normal. */
  normalWallMotion?: boolean;
}

type Rules = typeof RULES;

export interface Template {
  title: string;
  version: string;
  /** The stages of the wall-motion plot. */
  stages: string[];
  sections: Record<string, Section>;
  /** Element ids. */
  required: string[];
  sentenceTemplates: Record<string, SentenceSet>;
  rules: Rules;
}

const elementMaps = new WeakMap<Template, Map<string, Element>>();

/** By id, in the order of the report. */
export function elementsOf(template: Template): Map<string, Element> {
  const elements =
    elementMaps.get(template) ??
    new Map(
      Object.entries(template.sections).flatMap(([sectionKey, section]) =>
        Object.entries(section.elements).map(([key, element]) => [`${sectionKey}.${key}`, element] as const),
      ),
    );
  elementMaps.set(template, elements);
  return elements;
}

export function optionOf(template: Template, id: string, value: string | null | undefined): Option | undefined {
  const options = elementsOf(template).get(id)?.options ?? {};
  return value && Object.hasOwn(options, value) ? options[value] : undefined;
}

/** `Left ventricle, size`. */
export function labelOf(template: Template, id: string): string {
  const section = template.sections[id.slice(0, id.indexOf('.'))]?.label;
  const element = elementsOf(template).get(id)?.label;
  const isRepeat = section?.toLowerCase() === element?.toLowerCase();
  return (isRepeat ? [section] : [section, element]).filter(Boolean).join(', ') || id;
}

type Choice = [id: string, value: string | null];

export function excludes(template: Template, first: Choice, second: Choice): boolean {
  function rulesOut([id, value]: Choice, [otherId, other]: Choice): boolean {
    const { excludes: named, excludesFromWeight = Infinity } = optionOf(template, id, value) ?? {};
    const weight = optionOf(template, otherId, other)?.weight ?? 0;
    return weight >= excludesFromWeight || (named?.[otherId]?.includes(other ?? '') ?? false);
  }
  return rulesOut(first, second) || rulesOut(second, first);
}

/** Every number field, by its entry's name. */
export function fieldsOf(template: Template): Map<string, NumberField> {
  return new Map(
    Object.values(template.sections).flatMap(({ fields, grid }) => [
      ...Object.entries(fields ?? {}),
      ...Object.entries(grid?.rows ?? {}).flatMap(([row, rowLabel]) =>
        Object.entries(grid?.columns ?? {}).map(
          ([column, field]) => [`${row}.${column}`, { ...field, label: `${rowLabel}, ${field.label}` }] as const,
        ),
      ),
    ]),
  );
}

import { meanBy } from 'es-toolkit/math';
import { CATALOGUE, type MeasurementKey } from './catalogue.ts';
import type { Discs } from './discs.ts';
import type { Aggregation } from './entry.ts';

export const READING_SOURCES = {
  CART: 'Cart',
  VIEWER: 'Viewer',
  TYPED: 'Typed',
  SERVICE_REPORT: 'Outside SR',
  SERVICE_VIEWER: 'Outside viewer',
};
export type ReadingSource = keyof typeof READING_SOURCES;

/** These come in a structured report, with no person's act. */
export const IMPORTED_SOURCES = ['CART', 'SERVICE_REPORT'] as const;
export const isImported = (source: string): boolean => IMPORTED_SOURCES.some((imported) => imported === source);

/** A stress stage's name, such as `Peak`. Rest is null, in a stress study as in any other. */
export type Stage = string | null;

export interface Reading {
  id: string;
  name: string;
  /** In the catalogue's unit. */
  value: number;
  stage: Stage;
  source: ReadingSource;
  /** A person chose it. */
  isPrimary: boolean;
  /** The cart marked it as the one to report. */
  cartSelected: boolean;
  discs: Discs | null;
}

/** The aggregations that people chose, by `slotOf`. */
export type MeasurementStructure = Record<string, Aggregation>;

/** Names one measurement at one stage. */
export function slotOf(key: string, stage: Stage): string {
  return stage === null ? key : `${key}@${stage}`;
}

/** The one spelling of a stage, so that `PEAK` and `Peak` stay together and `Baseline` is rest. */
export function normaliseStage(name: string | null | undefined): Stage {
  const words = (name ?? '').trim().replaceAll(/\s+/g, ' ').toLowerCase();
  if (/^(|(rest(ing)?|base(line)?)( state| phase)?|pre([- ]?(stress|exercise))?)$/.test(words)) return null;
  return words.replaceAll(/\b[a-z]/g, (initial) => initial.toUpperCase());
}

export function stageFor(key: MeasurementKey, name: string | null | undefined): Stage {
  return CATALOGUE[key].bodySize ? null : normaliseStage(name);
}

export interface Aggregate {
  value: number;
  aggregation: Aggregation;
  /** The readings that make the value. */
  counted: Reading[];
}

/** Combines one measurement's readings at one stage, oldest first: a person's choice, then the cart's, then the default. */
export function aggregate(key: MeasurementKey, readings: Reading[], chosen?: Aggregation): Aggregate {
  const primary = readings.findLast((reading) => reading.isPrimary);
  const selected = readings.findLast((reading) => reading.cartSelected);
  const { aggregation: usual = 'AVERAGE', singleValued } = CATALOGUE[key];
  const aggregation = primary || singleValued ? 'SINGLE' : (chosen ?? (selected ? 'SINGLE' : usual));

  const ascending = readings.toSorted((a, b) => a.value - b.value);
  const single = primary ?? selected;
  const counted = {
    SINGLE: single ? [single] : readings.slice(-1),
    AVERAGE: readings,
    MAX: ascending.slice(-1),
    MIN: ascending.slice(0, 1),
  }[aggregation];
  return { value: meanBy(counted, ({ value }) => value), aggregation, counted };
}

import { assess, type Assessment } from './assess.ts';
import { CATALOGUE, ENTRIES, type CatalogueEntry, type MeasurementKey } from './catalogue.ts';
import { checkValue } from './checked-value.ts';
import type { Discs } from './discs.ts';
import type { Aggregation } from './entry.ts';
import { formatWithUnit } from './format.ts';
import type { Formula } from './formulas.ts';
import { aggregate, isImported, slotOf } from './readings.ts';
import type { Aggregate, MeasurementStructure, Reading, ReadingSource, Stage } from './readings.ts';
import type { Subject } from './subject.ts';
import { convert, type Unit } from './units.ts';

export interface MeasurementValue {
  key: MeasurementKey;
  /** Unrounded, in the catalogue's unit. */
  value: number;
  unit: Unit;
  stage: Stage;
  source: ReadingSource | 'MIXED' | 'COMPUTED';
  /** Of a measured value: how its readings were combined, and those that counted. */
  aggregation?: Aggregation;
  readingIds?: string[];
  /** Of a computed value: how, from what, and what the cart made it. */
  formula?: string;
  inputs?: MeasurementKey[];
  cartValue?: number;
  assessment: Assessment;
}

/** A computed value that is left out because its inputs contradict each other, or the cart's that they no longer support. */
export interface Withheld {
  key: MeasurementKey;
  stage: Stage;
  inputs: MeasurementKey[];
  problem: string;
}

export interface Derived {
  /** Rest first, and in the catalogue's order within a stage. */
  values: MeasurementValue[];
  withheld: Withheld[];
}

type Found = Omit<MeasurementValue, 'key' | 'unit' | 'stage' | 'assessment'> & { traces?: Discs[] };

function measured({ value, aggregation, counted }: Aggregate): Found {
  const [source = 'MIXED', another] = new Set(counted.map((reading) => reading.source));
  return {
    value,
    source: another ? 'MIXED' : source,
    aggregation,
    readingIds: counted.map(({ id }) => id),
    traces: counted.flatMap(({ discs }) => discs ?? []),
  };
}

/** Aggregates a study's readings, given oldest first, and works out everything that follows from them. */
export function deriveValues(readings: Reading[], structure: MeasurementStructure, subject: Subject): Derived {
  const bySlot = Map.groupBy(readings, ({ name, stage }) => slotOf(name, stage));
  const known = new Map<string, Found | undefined>();
  const withheld: Withheld[] = [];

  function find(key: MeasurementKey, askedStage: Stage): Found | undefined {
    const stage = CATALOGUE[key].bodySize ? null : askedStage;
    const slot = slotOf(key, stage);
    if (!known.has(slot)) known.set(slot, resolve(CATALOGUE[key], stage));
    return known.get(slot);
  }

  function apply({ inputs, compute }: Formula, stage: Stage): number | undefined {
    const values = (Object.entries(inputs) as [MeasurementKey, Unit][]).map(([key, unit]) => {
      const input = find(key, stage);
      return input && convert(input.value, CATALOGUE[key].unit, unit);
    });
    if (!values.every((value) => value !== undefined)) return undefined;
    return compute({ subject, tracesOf: (key) => find(key, stage)?.traces ?? [] }, ...values);
  }

  /** The first value behind this one that a person has set or chosen. */
  function editedInput(key: MeasurementKey, stage: Stage): MeasurementKey | undefined {
    for (const input of CATALOGUE[key].formulas.flatMap(({ inputs }) => Object.keys(inputs) as MeasurementKey[])) {
      const source = find(input, stage)?.source;
      const isMeasured = !CATALOGUE[input].computed && source !== undefined && source !== 'COMPUTED';
      if (isMeasured && (!isImported(source) || structure[slotOf(input, stage)])) return input;
      const deeper = isMeasured ? undefined : editedInput(input, stage);
      if (deeper) return deeper;
    }
    return undefined;
  }

  function resolve({ key, unit, formulas, computed }: CatalogueEntry, stage: Stage): Found | undefined {
    const slot = slotOf(key, stage);
    const slotReadings = bySlot.get(slot);
    const own = slotReadings && aggregate(key, slotReadings, structure[slot]);
    // A reader's two traces replace the cart's biplane volume; any other reading of a measured value stands.
    const onlyFromCart = own?.counted.every(({ source, isPrimary }) => isImported(source) && !isPrimary);
    if (own && !computed && !(onlyFromCart && unit === 'ml')) return measured(own);

    for (const formula of formulas) {
      const value = apply(formula, stage);
      if (value === undefined) continue;
      const inputs = Object.keys(formula.inputs) as MeasurementKey[];
      const checked = checkValue(key, value, unit);
      if ('problem' in checked) {
        withheld.push({ key, stage, inputs, problem: checked.problem });
        return undefined;
      }
      return { value, source: 'COMPUTED', formula: formula.description, inputs, ...(own && { cartValue: own.value }) };
    }
    if (!own) return undefined;
    const edited = computed && editedInput(key, stage);
    if (!edited) return measured(own);
    const stale = `The cart's ${CATALOGUE[key].label} of ${formatWithUnit(key, own.value, subject)}`;
    const problem = `${stale} does not follow the change to ${CATALOGUE[edited].label}, and an input is missing.`;
    withheld.push({ key, stage, inputs: [edited], problem });
    return undefined;
  }

  const stages = new Set([null, ...readings.map(({ stage }) => stage)]);
  const values = [...stages].flatMap((stage) =>
    ENTRIES.flatMap(({ key, unit, bodySize }): MeasurementValue[] => {
      const found = bodySize && stage !== null ? undefined : find(key, stage);
      if (!found) return [];
      const { traces: _traces, value, ...origin } = found;
      const context = { subject, stage, valueOf: (other: MeasurementKey) => find(other, stage)?.value };
      return [{ key, value, unit, stage, ...origin, assessment: assess(key, value, context) }];
    }),
  );
  return { values, withheld };
}

export function findValue(
  values: MeasurementValue[],
  key: MeasurementKey,
  stage: Stage = null,
): MeasurementValue | undefined {
  return values.find((value) => value.key === key && value.stage === stage);
}

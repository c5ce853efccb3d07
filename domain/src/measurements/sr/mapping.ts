import { CATALOGUE, type MeasurementKey } from '../catalogue.ts';
import { checkValue } from '../checked-value.ts';
import { slotOf, stageFor, type Stage } from '../readings.ts';
import { convert } from '../units.ts';
import type { CartItem } from './content.ts';
import { candidatesFor, parentPathOf, type Mapping } from './rules.ts';
import { MODIFIERS } from './terms.ts';
import { wallScoreOf } from './wall-scores.ts';

export interface CartReading {
  name: MeasurementKey;
  stage: Stage;
  value: number;
  cartSelected: boolean;
}

/** Something that the cart sent and that is not among the readings. */
export interface UnusedItem {
  kind: 'UNMAPPED' | 'REFUSED' | 'HELD_BACK' | 'WAITING';
  reason: string;
  label: string;
  /** Its modifiers in words. */
  context: string;
  value: number | null;
  unit: string;
  stage: Stage;
  /** The measurement that it was taken for. */
  key?: MeasurementKey;
  /** What a mapping for it would hold. */
  path?: string;
  parentPath?: string;
}

export interface MappedReport {
  /** By `slotOf`. */
  readings: Map<string, CartReading[]>;
  unused: UnusedItem[];
}

interface Match {
  item: CartItem;
  name: MeasurementKey;
  stage: Stage;
  value: number;
  rank: number;
}

function unusedItem(item: CartItem, kind: UnusedItem['kind'], reason: string, key?: MeasurementKey): UnusedItem {
  const { concept, modifiers, value, unit, stage } = item;
  const codes = [...MODIFIERS.map((modifier) => modifiers[modifier]), item.wall?.motion];
  const context = codes.flatMap((code) => code?.meaning ?? []).join(', ');
  const mappable = { path: concept.code, parentPath: parentPathOf(item) };
  return { kind, reason, label: concept.meaning, context, value, unit, stage, key, ...mappable };
}

function match(item: CartItem, mappings: Mapping[]): Match | UnusedItem {
  const candidates = candidatesFor(item, mappings);
  const fitting = candidates.find(({ key }) => convert(1, item.unit, CATALOGUE[key].unit) !== undefined);
  const { key, rank = 0 } = fitting ?? candidates[0] ?? {};
  if (!key) return unusedItem(item, 'UNMAPPED', 'No rule maps this item.');
  if (item.value === null) return unusedItem(item, 'REFUSED', 'The report gives no number.', key);
  const checked = checkValue(key, item.value, item.unit);
  if ('problem' in checked) return unusedItem(item, 'REFUSED', checked.problem, key);
  return { item, name: key, stage: stageFor(key, item.stage), value: checked.value, rank };
}

function readingsOf(matches: Match[]): CartReading[] {
  const preferred = (how: CartItem['preferred']): Match | undefined =>
    matches.findLast(({ item }) => item.preferred === how);
  const chosen = preferred('SELECTED') ?? preferred('MEAN');
  // Carts write the chosen value again among the repeats, and it is one reading.
  const twin = matches.find(({ item, value }) => !item.preferred && value === chosen?.value);
  return matches
    .filter((each) => !twin || each !== chosen)
    .map((each) => ({
      name: each.name,
      stage: each.stage,
      value: each.value,
      cartSelected: each === (twin ?? chosen),
    }));
}

/** Turns one report's items into readings, and accounts for every item that becomes neither one nor a wall score. */
export function mapItems(items: CartItem[], mappings: Mapping[]): MappedReport {
  const results = items.filter((item) => !wallScoreOf(item)).map((item) => match(item, mappings));
  const unused = results.filter((result) => 'reason' in result);
  const matches = results.filter((result) => 'rank' in result);
  const readings = new Map<string, CartReading[]>();
  for (const [slot, group] of Map.groupBy(matches, ({ name, stage }) => slotOf(name, stage))) {
    const best = Math.min(...group.map(({ rank }) => rank));
    readings.set(slot, readingsOf(group.filter(({ rank }) => rank === best)));
    for (const { item, name } of group.filter(({ rank }) => rank !== best)) {
      const reason = `${CATALOGUE[name].label} was taken from another item of the report.`;
      unused.push(unusedItem(item, 'REFUSED', reason, name));
    }
  }
  return { readings, unused };
}

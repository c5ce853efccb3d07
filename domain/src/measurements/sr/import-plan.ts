import { CATALOGUE } from '../catalogue.ts';
import { slotOf, type Reading, type ReadingSource } from '../readings.ts';
import type { CartItem } from './content.ts';
import { mapItems, type CartReading, type UnusedItem } from './mapping.ts';
import type { Mapping } from './rules.ts';

export interface CartReport {
  studyFileId: string;
  /** When it reached us. */
  arrived: string;
  items: CartItem[];
  /** The measurement service that wrote it, if a cart did not. */
  measuredBy?: string;
}

type StoredReading = Reading & { studyFileId: string | null };

export interface ImportState<Stored extends StoredReading> {
  /** In the order that the cart wrote them. */
  reports: CartReport[];
  mappings: Mapping[];
  readings: Stored[];
  /** Since when each slot has been a person's own. */
  editedSince: Map<string, string>;
}

export interface ImportPlan<Stored> {
  add: (CartReading & { studyFileId: string; source: ReadingSource })[];
  remove: Stored[];
  unused: UnusedItem[];
}

const fingerprint = (readings: Pick<Reading, 'value' | 'cartSelected' | 'source'>[]): string =>
  readings
    .map(({ value, cartSelected, source }) => `${value} ${cartSelected} ${source}`)
    .toSorted()
    .join();

export function heldBack({ name, value, stage }: CartReading, reason: string): UnusedItem {
  const { label, unit } = CATALOGUE[name];
  return { kind: 'HELD_BACK', reason, label, context: '', value, unit, stage, key: name };
}

/**
 * What must change for a study's readings to follow its reports. The latest has the say, except over a person, and a
 * measurement service has it only where no cart does.
 */
export function planImport<Stored extends StoredReading>(state: ImportState<Stored>): ImportPlan<Stored> {
  const cartsLast = state.reports.toSorted((a, b) => Number(!a.measuredBy) - Number(!b.measuredBy));
  const mapped = cartsLast.map((report) => ({ report, ...mapItems(report.items, state.mappings) }));
  const latest = new Map(
    mapped.flatMap(({ report, readings }) => [...readings].map(([slot, sent]) => [slot, { report, sent }] as const)),
  );
  const stored = Map.groupBy(state.readings, ({ name, stage }) => slotOf(name, stage));
  const plan: ImportPlan<Stored> = { add: [], remove: [], unused: [] };

  for (const [slot, { report, sent }] of latest) {
    const present = stored.get(slot) ?? [];
    const editedSince = state.editedSince.get(slot);
    const source: ReadingSource = report.measuredBy ? 'SERVICE_REPORT' : 'CART';
    const offered = sent.map((reading) => ({ ...reading, source, studyFileId: report.studyFileId }));
    if (editedSince === undefined && fingerprint(present) !== fingerprint(offered)) {
      plan.remove.push(...present);
      plan.add.push(...offered);
    } else if (editedSince !== undefined && editedSince <= report.arrived) {
      const values = new Set(present.map(({ value }) => value));
      const missing = sent.filter(({ value }) => !values.has(value));
      plan.unused.push(
        ...missing.map((reading) => heldBack(reading, "It arrived after a person's edit, which was kept.")),
      );
    }
  }
  for (const { report, readings } of mapped.filter((each) => each.report.measuredBy)) {
    const overruled = [...readings].flatMap(([slot, sent]) => (latest.get(slot)!.report.measuredBy ? [] : sent));
    plan.unused.push(
      ...overruled.map((reading) => heldBack(reading, `${report.measuredBy} sent it, and the cart's value was kept.`)),
    );
  }
  // What a mapping brought in goes when that mapping does.
  for (const [slot, present] of stored) {
    if (latest.has(slot) || state.editedSince.has(slot)) continue;
    plan.remove.push(...present.filter(({ studyFileId }) => studyFileId !== null));
  }
  const repeatsOnce = new Map(mapped.flatMap(({ unused }) => unused.map((item) => [JSON.stringify(item), item])));
  plan.unused.push(...repeatsOnce.values());
  return plan;
}

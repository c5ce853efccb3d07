import type { NewRow } from '@chordae/domain/entities/model/entity.ts';
import { MeasurementChange } from '@chordae/domain/entities/measurements.ts';
import { IMPORTED_SOURCES, isImported, slotOf } from '@chordae/domain/measurements/readings.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import type { Store } from '../../data/store.ts';

type Change = NewRow<typeof MeasurementChange>;

export function changeTo(reading: StoredReading, kind: Change['kind'], details: Partial<Change> = {}): Change {
  const { studyId, name, stage, source, value } = reading;
  const values = { ADDED: { after: value }, REMOVED: { before: value }, CHANGED: { before: value }, CHOSEN: {} };
  return { studyId, name, stage, source, kind, ...values[kind], ...details };
}

export async function recordByPerson(store: Store, ...changes: Change[]): Promise<void> {
  const { actor } = store;
  const person = actor.kind === 'user' ? { userId: actor.id, userName: actor.name } : {};
  await store.createMany(
    MeasurementChange,
    changes.map((change) => ({ ...change, ...person })),
  );
}

/** The slots in which a person has a reading or a choice, or has altered the cart's, each with the earliest time. */
export async function editedSlots(
  store: Store,
  studyId: string,
  readings: StoredReading[],
): Promise<Map<string, string>> {
  const altered = await store.list(MeasurementChange, {
    where: { studyId, source: { $in: IMPORTED_SOURCES }, kind: { $in: ['CHANGED', 'REMOVED'] }, userId: { $ne: null } },
  });
  const own = readings.filter(({ source, isPrimary }) => !isImported(source) || isPrimary);
  const latestFirst = [...altered, ...own].toSorted((a, b) => b.modified.localeCompare(a.modified));
  return new Map(latestFirst.map(({ name, stage, modified }) => [slotOf(name, stage), modified]));
}

import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { Measurement } from '@chordae/domain/entities/measurements.ts';
import { Study } from '@chordae/domain/entities/studies.ts';
import { conflict, invalidField } from '@chordae/domain/errors.ts';
import { CATALOGUE, dependantsOf, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { Aggregation } from '@chordae/domain/measurements/entry.ts';
import { aggregate, slotOf, stageFor, type Stage } from '@chordae/domain/measurements/readings.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';
import type { Store } from '../../data/store.ts';
import { changeTo, recordByPerson } from './history.ts';
import { measurableKey, storedValue } from './input.ts';
import { editing } from './lock.ts';
import { readingsOf } from './study-values.ts';

const MAX_READINGS = 5000;

type Drawn = Partial<Pick<StoredReading, 'drawing' | 'discs'>>;

export interface NewReading extends Drawn {
  studyId: string;
  name: string;
  /** Text is read as a person's typing, and may hold its own unit. */
  value: number | string;
  unit: string;
  stage?: Stage;
  isPrimary?: boolean;
  source?: 'TYPED' | 'VIEWER' | 'SERVICE_VIEWER';
  studyFileId?: string | null;
  frame?: number | null;
}

export type ReadingPatch = Drawn & Partial<Pick<NewReading, 'value' | 'unit' | 'stage' | 'isPrimary'>>;

interface Slot {
  studyId: string;
  name: string;
  stage: Stage;
}

const readingsIn = (store: Store, { studyId, name, stage }: Slot): Promise<StoredReading[]> =>
  readingsOf(store, { studyId, name, stage });

/** Sets how a slot's readings combine. Only `primaryId` stays primary, and no aggregation returns to the default. */
async function choose(
  store: Store,
  study: Row<typeof Study>,
  slot: Slot,
  aggregation: Aggregation | undefined,
  primaryId?: string,
): Promise<void> {
  for (const { id, isPrimary } of await readingsIn(store, slot)) {
    if (isPrimary !== (id === primaryId)) await store.update(Measurement, id, { isPrimary: !isPrimary });
  }
  const name = slotOf(slot.name, slot.stage);
  const { [name]: _replaced, ...others } = study.measurementStructure;
  await store.update(Study, study.id, {
    measurementStructure: aggregation ? { ...others, [name]: aggregation } : others,
  });
}

export async function discard(store: Store, readings: StoredReading[]): Promise<void> {
  for (const { id } of readings) await store.remove(Measurement, id);
  await recordByPerson(store, ...readings.map((reading) => changeTo(reading, 'REMOVED')));
}

export function addReading(store: Store, given: NewReading): Promise<StoredReading> {
  return editing(store, given.studyId, async (elevated, study) => {
    const { studyId, studyFileId, source = 'TYPED' } = given;
    const name = measurableKey(given.name);
    const slot = { studyId, name, stage: stageFor(name, given.stage) };
    const quantity = storedValue(name, given.value, given.unit);
    if (studyFileId && (await elevated.count(StudyFile, { id: studyFileId, studyId })) === 0) {
      throw invalidField('studyFileId', 'That file is not part of this study.');
    }
    if ((await elevated.count(Measurement, { studyId })) >= MAX_READINGS) {
      throw conflict('TOO_MANY_READINGS', `A study holds at most ${MAX_READINGS} readings.`);
    }
    const others = await readingsIn(elevated, slot);
    if (CATALOGUE[name].singleValued) await discard(elevated, others);
    // Someone who measures again over a chosen value means to replace it, and would otherwise see nothing change.
    const chosen = study.measurementStructure[slotOf(name, slot.stage)];
    const remeasured = others.length > 0 && aggregate(name, others, chosen).aggregation === 'SINGLE';
    const isPrimary = given.isPrimary ?? (source !== 'TYPED' && remeasured);

    const reading = await elevated.create(Measurement, { ...given, ...slot, ...quantity, source, isPrimary });
    await recordByPerson(elevated, changeTo(reading, 'ADDED'));
    if (isPrimary) await choose(elevated, study, slot, 'SINGLE', reading.id);
    return reading;
  });
}

/** Reads the reading again once the lock is held, since it may have changed or gone meanwhile. */
async function editingReading<Result>(
  store: Store,
  id: string,
  work: (elevated: Store, reading: StoredReading, study: Row<typeof Study>) => Promise<Result>,
): Promise<Result> {
  const { studyId } = await store.get(Measurement, id);
  return editing(store, studyId, async (elevated, study) => work(elevated, await elevated.get(Measurement, id), study));
}

export function changeReading(store: Store, id: string, patch: ReadingPatch): Promise<StoredReading> {
  return editingReading(store, id, async (elevated, before, study) => {
    const name = measurableKey(before.name);
    if (patch.stage !== undefined && stageFor(name, patch.stage) !== before.stage) {
      throw invalidField('stage', 'A reading keeps its stage. Remove it and add it to the other one.');
    }
    const quantity = storedValue(name, patch.value ?? before.value, patch.unit ?? before.unit);
    if (quantity.value !== before.value || patch.drawing) {
      // A number typed over a drawn one is no longer what the drawing shows.
      const origin = patch.drawing
        ? { drawing: patch.drawing, discs: patch.discs ?? null }
        : { source: 'TYPED' as const, studyFileId: null, frame: null, drawing: null, discs: null };
      await elevated.update(Measurement, id, { ...quantity, ...origin });
      await recordByPerson(elevated, changeTo(before, 'CHANGED', { after: quantity.value }));
    }
    if (patch.isPrimary !== undefined && patch.isPrimary !== before.isPrimary) {
      const [aggregation, primaryId] = patch.isPrimary ? (['SINGLE', id] as const) : [];
      await choose(elevated, study, before, aggregation, primaryId);
      await recordByPerson(
        elevated,
        changeTo(before, 'CHOSEN', { aggregation, after: primaryId ? quantity.value : null }),
      );
    }
    return elevated.get(Measurement, id);
  });
}

export function removeReading(store: Store, id: string): Promise<void> {
  return editingReading(store, id, async (elevated, reading, study) => {
    const { studyId, name, stage } = reading;
    await discard(elevated, [reading]);
    const isLast = (await readingsIn(elevated, reading)).length === 0;
    if (isLast || reading.isPrimary) await choose(elevated, study, reading, undefined);
    if (!isLast) return;
    // What the cart worked out from a value that a person rejected must not stand in for ours.
    const key = name as MeasurementKey;
    const derived = dependantsOf(key).filter((dependant) => CATALOGUE[dependant].computed);
    const where = { studyId, name: { $in: derived }, ...(!CATALOGUE[key].bodySize && { stage }) };
    if (derived.length > 0) await discard(elevated, await readingsOf(elevated, where));
  });
}

export function chooseAggregation(store: Store, given: Slot, aggregation: Aggregation): Promise<void> {
  return editing(store, given.studyId, async (elevated, study) => {
    const name = measurableKey(given.name);
    const slot = { studyId: study.id, name, stage: stageFor(name, given.stage) };
    const readings = await readingsIn(elevated, slot);
    if (readings.length === 0) throw invalidField('name', `${CATALOGUE[name].label} has no readings to combine.`);
    const primary = aggregation === 'SINGLE' ? aggregate(name, readings, aggregation).counted[0] : undefined;
    await choose(elevated, study, slot, aggregation, primary?.id);
    await recordByPerson(elevated, { ...slot, kind: 'CHOSEN', aggregation, after: primary?.value });
  });
}

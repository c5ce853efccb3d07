import { CATALOGUE, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { Aggregation } from '@chordae/domain/measurements/entry.ts';
import { aggregate, slotOf } from '@chordae/domain/measurements/readings.ts';
import type { MeasurementStructure, Reading, Stage } from '@chordae/domain/measurements/readings.ts';
import type { StoredReading } from '@chordae/domain/measurements/sheet.ts';

/** A reading that is not saved yet has no more than a `Reading` has. */
export type ShownReading = Reading & Partial<StoredReading>;

export interface Readings {
  readings: ShownReading[];
  measurementStructure: MeasurementStructure;
}

export interface Slot {
  name: MeasurementKey;
  stage: Stage;
}

export type Edit = Slot &
  (
    | { type: 'add'; id: string; value: number; isPrimary: boolean }
    | { type: 'change'; id: string; value: number }
    | { type: 'remove' | 'makePrimary'; id: string }
    | { type: 'aggregate'; aggregation: Aggregation }
  );

export function readingsIn({ readings }: Readings, { name, stage }: Slot): ShownReading[] {
  return readings.filter((reading) => reading.name === name && reading.stage === stage);
}

/** What the server will make of an edit, so that its effects show before it answers. */
export function applyEdit(state: Readings, edit: Edit): Readings {
  const { name, stage } = edit;
  const slot = slotOf(name, stage);
  let own = readingsIn(state, edit);
  const others = state.readings.filter((reading) => !own.includes(reading));
  const structure = { ...state.measurementStructure };
  const choose = (aggregation: Aggregation | undefined, primaryId?: string): void => {
    own = own.map((reading) => ({ ...reading, isPrimary: reading.id === primaryId }));
    if (aggregation) structure[slot] = aggregation;
    else delete structure[slot];
  };

  if (edit.type === 'add') {
    const { id, value, isPrimary } = edit;
    const kept = CATALOGUE[name].singleValued ? [] : own;
    own = [...kept, { id, name, stage, value, isPrimary, source: 'TYPED', cartSelected: false, discs: null }];
    if (isPrimary) choose('SINGLE', id);
  } else if (edit.type === 'change') {
    const typed = { value: edit.value, source: 'TYPED', frame: null, discs: null } as const;
    own = own.map((reading) => (reading.id === edit.id ? { ...reading, ...typed } : reading));
  } else if (edit.type === 'aggregate') {
    choose(edit.aggregation, edit.aggregation === 'SINGLE' ? aggregate(name, own, 'SINGLE').counted[0]?.id : undefined);
  } else if (edit.type === 'makePrimary') {
    choose('SINGLE', edit.id);
  } else {
    const wasPrimary = own.some(({ id, isPrimary }) => id === edit.id && isPrimary);
    own = own.filter(({ id }) => id !== edit.id);
    if (wasPrimary || own.length === 0) choose(undefined);
  }
  return { readings: [...others, ...own], measurementStructure: structure };
}

let unsavedCount = 0;

export function newReading(slot: Slot, value: number, isPrimary: boolean): Edit {
  return { ...slot, type: 'add', id: `unsaved-${Date.now()}-${++unsavedCount}`, value, isPrimary };
}

/** Typing over a row's value corrects its one reading. Beside several, or a drawing, it adds the one that counts. */
export function typingOver(state: Readings, slot: Slot, value: number | null): Edit | undefined {
  const own = readingsIn(state, slot);
  const sole = own.length === 1 ? own[0] : undefined;
  if (value === null) return sole && { ...slot, type: 'remove', id: sole.id };
  const target = sole ?? own.find(({ isPrimary, source }) => isPrimary && source === 'TYPED');
  if (target && target.source !== 'VIEWER') return { ...slot, type: 'change', id: target.id, value };
  return newReading(slot, value, own.length > 0);
}

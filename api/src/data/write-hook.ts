import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import type { Platform } from '../platform/feature.ts';
import type { Store } from './store.ts';

export interface PendingWrite<E extends Entity> {
  /** The values about to be written, which the hook may replace. */
  changes: Partial<Row<E>>;
  /** Absent when the row is being created. */
  before: Row<E> | undefined;
  /** Elevated, inside the write's transaction. */
  store: Store;
  platform: Platform;
}

export interface WriteHook {
  entity: Entity;
  on: 'write' | 'remove';
  run: (write: PendingWrite<Entity>) => Promise<void> | void;
}

/** A rule that holds for every create and update of an entity, whichever call makes it. */
export function beforeWrite<E extends Entity>(
  entity: E,
  run: (write: PendingWrite<E>) => Promise<void> | void,
): WriteHook {
  return { entity, on: 'write', run: run as unknown as WriteHook['run'] };
}

/** The same for every delete. Rows that go by cascade are not asked. */
export function beforeRemove<E extends Entity>(
  entity: E,
  run: (write: PendingWrite<E> & { before: Row<E> }) => Promise<void> | void,
): WriteHook {
  return { entity, on: 'remove', run: run as unknown as WriteHook['run'] };
}

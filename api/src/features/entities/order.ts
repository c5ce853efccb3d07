import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Relation } from '@chordae/domain/entities/model/relations.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { Direction, Order, Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { follow, readerFor, through } from './paths.ts';

export interface Sort {
  path: string;
  descending?: boolean | null;
}

/** Newest first unless asked otherwise. Ids are issued in order of creation, and settle ties. */
export async function orderOf(
  store: Store,
  entity: Entity,
  sorts: Sort[],
  where: Where<Entity>,
): Promise<Order<Entity>> {
  const order: Record<string, Direction> = {};
  let direction: Direction = 'desc';
  let lastOwner: string | undefined;
  for (const { path, descending } of sorts) {
    direction = descending ? 'desc' : 'asc';
    const { steps, name } = follow(entity, path === 'created' ? 'id' : path);
    if (steps.some(({ many }) => many))
      throw invalidField(path, 'Sort by a field of the record, or of one that it points to');
    await refuseHiddenTargets(store, entity, steps, where, path);
    const references = steps.map(({ field }) => field);
    order[[...references, name].join('.')] = direction;
    lastOwner = references.join('.');
  }
  // Two patients of one name each keep their records together.
  if (lastOwner) order[lastOwner] ??= direction;
  // A unique field has no ties, and the database would not sort by its index with an id after it.
  const isSettled = Object.keys(order).some((name) => entity.fields[name]?.unique && entity.fields[name].required);
  return (isSettled ? order : { ...order, id: order.id ?? direction }) as Order<Entity>;
}

/** The order of a list would tell what the hidden rows hold. */
async function refuseHiddenTargets(
  store: Store,
  entity: Entity,
  steps: Relation[],
  where: object,
  path: string,
): Promise<void> {
  for (const [index, step] of steps.entries()) {
    const reader = readerFor(store, step);
    if (reader.may(step.target, 'read', {})) continue;
    const unread = { [step.field]: { $ne: null, $nin: reader.valuesOf(step.target, 'id') } };
    const hidden = through(store, steps.slice(0, index), unread);
    const [first] = await store.ids(entity, { where: { $and: [where, hidden] } as Where<Entity>, limit: 1 });
    if (first) throw invalidField(path, 'Some of these records point to one that you may not read');
  }
}

import type { Actor } from '@chordae/domain/access/actor.ts';
import { reaches, reachOf, type Reach } from '@chordae/domain/access/rules.ts';
import type { ActionOf, Entity, Presented, Row } from '@chordae/domain/entities/model/entity.ts';
import type { Values } from './tables.ts';

/** A condition narrowed to the rows within a reach. */
export function within(reach: Reach, where: object = {}): object {
  if (reach.some((match) => Object.keys(match).length === 0)) return where;
  const matches = reach.map((match) => ({
    $and: Object.entries(match).map(([field, values]) => {
      const listed = { [field]: { $in: values.filter((value) => value !== null) } };
      return values.includes(null) ? { $or: [listed, { [field]: null }] } : listed;
    }),
  }));
  return { $and: [matches.length > 0 ? { $or: matches } : { id: { $in: [] } }, where] };
}

export function inView({ view }: Entity, where: object): object {
  return view ? { $and: [{ [view.holding.field]: { $like: `%"${view.holding.item}"%` } }, where] } : where;
}

export function withoutSecrets(entity: Entity, row: Values): Values {
  return Object.fromEntries(Object.entries(row).filter(([name]) => !entity.fields[name]?.secret));
}

export function present<E extends Entity>(actor: Actor, entity: E, row: Row<E>): Presented<E> {
  const actions = Object.keys(entity.rights).filter(
    (action): action is ActionOf<E> => action !== 'create' && reaches(reachOf(actor, entity.rights[action]), row),
  );
  return { ...(withoutSecrets(entity, row) as Row<E>), actions };
}

import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import { relationsOf, type Relation } from '@chordae/domain/entities/model/relations.ts';
import type { Direction, Order, Query, Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { readerFor } from './paths.ts';
import { lookedUp } from './search.ts';
import { either } from './selector.ts';

/** Counting, to read from the other end, pays only for a page beyond this many rows and this share of the table. */
const [NEAR, NEARER_SHARE] = [1000, 0.65];
const LEADING_OWNERS = 500;

export type PageQuery = Required<Omit<Query<Entity>, 'lock'>>;

const reversed = (order: object): Order<Entity> =>
  Object.fromEntries(Object.entries(order).map(([name, direction]) => [name, direction === 'asc' ? 'desc' : 'asc']));

function stepsOf(entity: Entity, [field, ...further]: string[]): Relation[] {
  const step = [...relationsOf(entity).values()].find((one) => !one.many && one.field === field);
  return step ? [step, ...stepsOf(step.target, further)] : [];
}

/** Rows with an empty link come first or last, by id. Only the others have a name to sort by. */
async function idsOf(store: Store, entity: Entity, query: PageQuery): Promise<string[]> {
  const [[key, direction], ...ties] = Object.entries(query.orderBy) as [[string, Direction], ...unknown[]];
  const steps = stepsOf(entity, key.split('.').slice(0, -1));
  const [link, ...further] = steps;
  if (!link || ties.length !== 2 || further.some((step) => step.optional)) return store.ids(entity, query);
  if (!link.optional) return idsByLinkedName(store, entity, query, steps);

  const linked = {
    where: { $and: [query.where, { [link.field]: { $ne: null } }] } as Where<Entity>,
    read: (part: PageQuery) => idsByLinkedName(store, entity, part, steps),
  };
  const blank = {
    where: { $and: [query.where, { [link.field]: null }] } as Where<Entity>,
    read: (part: PageQuery) => store.ids(entity, { ...part, orderBy: { id: direction } }),
  };
  const [first, second] = direction === 'asc' ? [blank, linked] : [linked, blank];
  const ids = await first.read({ ...query, where: first.where });
  if (ids.length === query.limit) return ids;
  const offset = ids.length > 0 || query.offset === 0 ? 0 : query.offset - (await store.count(entity, first.where));
  return [...ids, ...(await second.read({ ...query, where: second.where, limit: query.limit - ids.length, offset }))];
}

/**
 * No index sorts a list by another record's field. But a page near its start belongs to the first of those records, or
 * to the first few, and only their rows need sorting.
 */
async function idsByLinkedName(store: Store, entity: Entity, query: PageQuery, steps: Relation[]): Promise<string[]> {
  const [key, direction] = Object.entries(query.orderBy)[0] as [string, Direction];
  const last = steps.at(-1) as Relation;
  const orderBy = { [key.split('.').at(-1) as string]: direction, id: direction } as Order<Entity>;
  const owners = await readerFor(store, last).ids(last.target, { orderBy, limit: LEADING_OWNERS });
  for (const leading of [owners.slice(0, 1), owners]) {
    const theirs = either(await lookedUp(store, steps.slice(0, -1), { [last.field]: { $in: leading } }));
    const ids = await store.ids(entity, {
      ...query,
      where: { $and: [query.where, theirs] },
      ...(leading.length === 1 && { orderBy: { id: direction } }),
    });
    if (ids.length === query.limit) return ids;
  }
  return store.ids(entity, query);
}

async function idsAndCount(store: Store, entity: Entity, query: PageQuery): Promise<[string[], number | null]> {
  const { where, orderBy, limit, offset } = query;
  if (offset < NEAR || offset < (await store.roughSize(entity)) * NEARER_SHARE) {
    const ids = await idsOf(store, entity, query);
    const endsHere = ids.length < limit && (ids.length > 0 || offset === 0);
    return [ids, endsHere ? offset + ids.length : null];
  }
  const total = await store.count(entity, where);
  if (offset >= total) return [[], total];
  if (offset < total / 2) return [await idsOf(store, entity, query), total];
  const fromEnd = { limit: Math.min(limit, total - offset), offset: Math.max(0, total - offset - limit) };
  return [(await idsOf(store, entity, { where, orderBy: reversed(orderBy), ...fromEnd })).toReversed(), total];
}

/** In the order of the ids. */
export async function rowsOf(store: Store, entity: Entity, ids: readonly string[]): Promise<Row<Entity>[]> {
  if (ids.length === 0) return [];
  const rows = await store.list(entity, { where: { id: { $in: ids } } as Where<Entity> });
  const byId = new Map(rows.map((row) => [row.id, row]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

/**
 * Finds a page by its ids alone, from whichever end is nearer, and only then reads its rows.
 * Uncounted, the total is null unless finding the page has told it.
 */
export async function readPage(
  store: Store,
  entity: Entity,
  query: PageQuery,
  uncounted = false,
): Promise<{ rows: Row<Entity>[]; totalCount: number | null }> {
  const [ids, known] = await idsAndCount(store, entity, query);
  const [rows, totalCount] = await Promise.all([
    rowsOf(store, entity, ids),
    known ?? (uncounted ? null : store.count(entity, query.where)),
  ]);
  return { rows, totalCount };
}

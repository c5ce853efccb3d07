import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import Type, { type Static } from 'typebox';
import { escapeLike, type Direction, type Order, type Where } from '../../../data/query.ts';
import type { Store } from '../../../data/store.ts';
import { day, moment, texts } from '../../../platform/http/parameters.ts';
import type { Route } from '../../../platform/route.ts';
import { listRoutes, pageOf, pagingParameters } from '../../entities/paging.ts';

const Filters = Type.Object({
  ...pagingParameters,
  searchStr: Type.Optional(Type.String({ maxLength: 200 })),
  orderBy: Type.Optional(Type.String()),
  /** These only narrow what the caller may see. */
  siteIds: texts,
  userIds: texts,
  siteGroup: texts,
  installDateStart: day,
  installDateEnd: day,
  lastContactStart: moment,
  lastContactEnd: moment,
});
type Filters = Static<typeof Filters>;

interface ListDefinition<E extends Entity> {
  path: string;
  entity: E;
  access?: 'user' | 'superAdmin';
  /** Replaces the caller's store, for a list whose `where` holds its own scope. */
  through?: (store: Store) => Store;
  where?: (filters: Filters, store: Store) => Where<E> | Promise<Where<E>>;
  /** Every word of the search must be found in one of these. */
  search: (like: { $like: string }) => Where<E>[];
  /** Orders by a related row. The entity's own plain fields need no entry. */
  orders?: Record<string, (direction: Direction) => Order<E>>;
  records: (rows: Row<E>[], store: Store) => Promise<object[]>;
}

/** A filter's ids, which come as repeated parameters, separated by commas or as a JSON list. */
export function among<Field extends string>(
  field: Field,
  given: string[] | undefined,
): Partial<Record<Field, { $in: string[] }>> {
  const ids = given?.flatMap((value) => value.match(/[\w-]+/g) ?? []) ?? [];
  return ids.length > 0 ? ({ [field]: { $in: ids } } as Record<Field, { $in: string[] }>) : {};
}

export function dashboardList<E extends Entity>(list: ListDefinition<E>): Route[] {
  const { path, entity, access = 'user', orders = {} } = list;
  const plain = Object.keys(entity.fields).filter(
    (name) => !entity.fields[name]?.secret && entity.fields[name]?.kind !== 'json',
  );
  const schema = Type.Object({
    ...Filters.properties,
    orderBy: Type.Optional(Type.Enum([...plain, ...Object.keys(orders)])),
  });

  async function answer(caller: Store, filters: Filters): Promise<object> {
    const { searchStr = '', orderBy = 'id', descending = orderBy === 'id', pageNo, pageSize = 100 } = filters;
    const words = (searchStr.match(/\S+/g) ?? [])
      .slice(0, 8)
      .map((word) => ({ $or: list.search({ $like: `%${escapeLike(word)}%` }) }));
    const where = { $and: [(await list.where?.(filters, caller)) ?? {}, ...words] } as Where<E>;
    const direction = descending ? 'desc' : 'asc';
    const order = { ...(orders[orderBy]?.(direction) ?? { [orderBy]: direction }), id: direction } as Order<E>;
    const store = list.through?.(caller) ?? caller;
    const [rows, totalCount] = await Promise.all([
      store.list(entity, { where, orderBy: order, ...pageOf(pageNo, pageSize) }),
      store.count(entity, where),
    ]);
    return { data: await list.records(rows, caller), totalCount };
  }

  return listRoutes({ path, access, query: schema, handle: ({ store, query }) => answer(store, query) });
}

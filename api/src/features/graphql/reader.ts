import type { Condition, Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import type { Relation } from '@chordae/domain/entities/model/relations.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import DataLoader from 'dataloader';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import type { PagePerOwner } from '../../data/tables.ts';
import { derive } from '../entities/derived.ts';
import { rowsOf } from '../entities/page.ts';
import { MAX_PAGE_SIZE } from '../entities/paging.ts';
import { allOf, whereOf } from '../entities/selector.ts';
import { orderOf, type Sort } from '../entities/order.ts';
import { Budget } from './limits.ts';

type Rows = Row<Entity>[];

export interface Filter extends Selector {
  where?: Condition[] | null;
}

export interface ListArguments extends Filter {
  orderBy?: Sort[] | null;
  skip?: number | null;
  take?: number | null;
}

export const selectorOf = ({ where, conditions, searchStr, ids, excludedIds }: Filter): Selector => ({
  conditions: [...allOf(where), ...(conditions ?? [])],
  searchStr,
  ids,
  excludedIds,
});

function pageOf({ skip, take }: ListArguments): { limit: number; offset: number } {
  const [offset, limit] = [skip ?? 0, take ?? MAX_PAGE_SIZE];
  if (offset < 0) throw invalidField('skip', 'skip cannot be negative');
  if (limit < 1 || limit > MAX_PAGE_SIZE) throw invalidField('take', `take is from 1 to ${MAX_PAGE_SIZE}`);
  return { limit, offset };
}

/** One request's reads. Each relation is read once for all the records that ask for it. */
export class Reader {
  readonly budget = new Budget();
  readonly #store: Store;
  readonly #loaders = new Map<string, DataLoader<string, Rows>>();
  readonly #derivers = new Map<string, DataLoader<Row<Entity>, unknown>>();

  constructor(store: Store) {
    this.#store = store;
  }

  /** After a write. */
  forget(): void {
    this.#loaders.clear();
    this.#derivers.clear();
  }

  count(entity: Entity, filter: Filter): Promise<number> {
    this.budget.query();
    return this.#store.count(entity, whereOf(this.#store, entity, selectorOf(filter)));
  }

  async list(entity: Entity, args: ListArguments): Promise<Rows> {
    this.budget.query();
    const where = whereOf(this.#store, entity, selectorOf(args));
    const orderBy = await orderOf(this.#store, entity, args.orderBy ?? [], where);
    return this.#rows(entity, await this.#store.ids(entity, { where, orderBy, ...pageOf(args) }));
  }

  /** The record, or nothing where it is out of the caller's reach. */
  byId(entity: Entity, id: string): Promise<Rows> {
    return this.#load(entity.name, id, 'id', (ids) => this.#rows(entity, ids));
  }

  pointingTo(ownerId: string, { target, field }: Relation, args: ListArguments): Promise<Rows> {
    return this.#load(`${target.name} ${field} ${JSON.stringify(args)}`, ownerId, field, async (owners) => {
      const nested = args.orderBy?.find(({ path }) => path.includes('.'));
      if (nested) throw invalidField(nested.path, "A relation's list sorts by its own fields");
      const where = {
        $and: [{ [field]: { $in: owners } }, whereOf(this.#store, target, selectorOf(args))],
      } as Where<Entity>;
      const orderBy = (await orderOf(this.#store, target, args.orderBy ?? [], where)) as PagePerOwner['orderBy'];
      const query = { where, orderBy, ...pageOf(args) };
      return this.#rows(target, await this.#store.idsPerOwner(target, field, query, this.budget.recordsLeft));
    });
  }

  derived(entity: Entity, name: string, row: Row<Entity>): Promise<unknown> {
    const key = `${entity.name} ${name}`;
    const loader =
      this.#derivers.get(key) ??
      new DataLoader((rows: readonly Row<Entity>[]) => {
        this.budget.query();
        return derive(this.#store, entity, name, [...rows]);
      });
    this.#derivers.set(key, loader);
    return loader.load(row);
  }

  #rows(entity: Entity, ids: readonly string[]): Promise<Rows> {
    this.budget.read(ids.length);
    return rowsOf(this.#store, entity, ids);
  }

  #load(name: string, key: string, keyField: string, read: (keys: readonly string[]) => Promise<Rows>): Promise<Rows> {
    const loader =
      this.#loaders.get(name) ??
      new DataLoader<string, Rows>(async (keys) => {
        this.budget.query();
        const byKey = Map.groupBy(await read(keys), (row) => row[keyField]);
        return keys.map((one) => byKey.get(one) ?? []);
      });
    this.#loaders.set(name, loader);
    return loader.load(key);
  }
}

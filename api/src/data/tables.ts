import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { ApiError, conflict } from '@chordae/domain/errors.ts';
import {
  ForeignKeyConstraintViolationException,
  LockMode,
  raw,
  UniqueConstraintViolationException,
} from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/mariadb';
import { fromColumn, toColumn } from './columns.ts';
import { schemaOf, uniqueKeys } from './database.ts';

export type Values = Record<string, unknown>;
export type StoredRow = Values & { id: string };

export interface Selection {
  where: object;
  orderBy?: object;
  limit?: number;
  offset?: number;
  lock?: boolean;
  fields?: readonly string[];
}

export interface PagePerOwner {
  where: object;
  orderBy: Record<string, 'asc' | 'desc'>;
  limit: number;
  offset: number;
}

function convert(entity: Entity, values: Values, direction: typeof toColumn): Values {
  const converted: Values = {};
  for (const [name, value] of Object.entries(values)) {
    const field = entity.fields[name];
    if (field) converted[name] = direction(field, value);
  }
  return converted;
}

function explain(entity: Entity, error: unknown): unknown {
  if (error instanceof UniqueConstraintViolationException) {
    const key = uniqueKeys(entity).find(({ name }) => error.sqlMessage?.endsWith(`${name}'`));
    const message = PROBLEMS.unique;
    return new ApiError(409, 'DUPLICATE', message, key?.fields.map((field) => ({ field, message })) ?? []);
  }
  if (error instanceof ForeignKeyConstraintViolationException) {
    return conflict('IN_USE', 'This record could not be changed or deleted because of an association');
  }
  return error;
}

/** An order's key may be a path through references, such as `studyId.patientId.name`. */
function withPaths(entity: Entity, alias: string, orderBy: object): object[] {
  return Object.entries(orderBy).map(([path, direction]) => {
    const [first = '', ...further] = path.split('.');
    let [field, value] = [entity.fields[first], `${alias}.\`${first}\``];
    for (const [depth, name] of further.entries()) {
      const target = targetOf(field as Field) as Entity;
      value = `(select \`${name}\` from ${target.table} step${depth} where step${depth}.id = ${value})`;
      field = target.fields[name];
    }
    return further.length > 0 ? { [raw(value)]: direction } : { [path]: direction };
  });
}

/** Rows in and out of SQL, with no questions asked. Only the store may hold one. */
export class Tables {
  readonly em: EntityManager;

  constructor(em: EntityManager) {
    this.em = em;
  }

  async select(entity: Entity, { where, orderBy, limit, offset, lock, fields }: Selection): Promise<StoredRow[]> {
    const query = this.em
      .createQueryBuilder(schemaOf(entity))
      .select(fields ? ['id', ...fields] : ['*'])
      .where(where);
    if (orderBy) query.orderBy(withPaths(entity, query.alias, orderBy));
    if (limit !== undefined) query.limit(limit, offset);
    if (lock) query.setLockMode(LockMode.PESSIMISTIC_WRITE);
    const rows = await query.execute<Values[]>('all', false);
    return rows.map((row) => convert(entity, row, fromColumn) as StoredRow);
  }

  /** One field of the matching rows, for use inside another query's `$in`. */
  subquery(entity: Entity, field: string, where: object): object {
    return this.em.createQueryBuilder(schemaOf(entity)).select([field]).where(where).toRaw();
  }

  pointsTo(field: string, target: Entity, where: object): object {
    const { sql, params } = this.em.createQueryBuilder(schemaOf(target)).select(['id']).where(where).toRaw();
    return { [raw((alias) => `(select 1 from (${sql}) hit where hit.id = ${alias}.\`${field}\`)`, [...params])]: 1 };
  }

  /** The ids on one page of each owner's rows, in order. The order names the entity's own fields. */
  async idsPerOwner(entity: Entity, ownerField: string, query: PagePerOwner, most: number): Promise<string[]> {
    const order = Object.entries(query.orderBy).map(([name, direction]) => `\`${name}\` ${direction}`);
    const place = raw(`row_number() over (partition by \`${ownerField}\` order by ${order.join(', ')}) as place`);
    const ranked = this.em.createQueryBuilder(schemaOf(entity)).select(['id', place]).where(query.where).toRaw();
    const rows = await this.em.execute<StoredRow[]>(
      `select id from (${ranked.sql}) ranked where place between ? and ? order by place limit ?`,
      [...ranked.params, query.offset + 1, query.offset + query.limit, most],
    );
    return rows.map(({ id }) => id);
  }

  count(entity: Entity, where: object): Promise<number> {
    return this.em.createQueryBuilder(schemaOf(entity)).where(where).getCount();
  }

  async roughSize({ table }: Entity): Promise<number> {
    const [row] = await this.em.execute<{ size: number }[]>(
      'select table_rows as size from information_schema.tables where table_schema = database() and table_name = ?',
      [table],
    );
    return Number(row?.size ?? 0);
  }

  tally(entity: Entity, where: object, by: Record<string, string>): Promise<Values[]> {
    const columns = Object.entries(by).map(([name, expression]) => `${expression} as \`${name}\``);
    const select = raw([...columns, 'count(*) as `count`'].join(', '));
    const { sql, params } = this.em.createQueryBuilder(schemaOf(entity)).select(select).where(where).toRaw();
    return this.em.execute<Values[]>(
      `${sql} group by ${columns.map((_, index) => index + 1).join(', ')} order by null`,
      [...params],
    );
  }

  insert(entity: Entity, rows: Values[]): Promise<void> {
    const columns = rows.map((row) => convert(entity, row, toColumn));
    return this.#write(entity, this.em.createQueryBuilder(schemaOf(entity)).insert(columns));
  }

  update(entity: Entity, id: string, values: Values): Promise<void> {
    const columns = convert(entity, values, toColumn);
    return this.#write(entity, this.em.createQueryBuilder(schemaOf(entity)).update(columns).where({ id }));
  }

  delete(entity: Entity, id: string): Promise<void> {
    return this.#write(entity, this.em.createQueryBuilder(schemaOf(entity)).delete().where({ id }));
  }

  async #write(entity: Entity, statement: { execute: (method: 'run') => Promise<unknown> }): Promise<void> {
    try {
      await statement.execute('run');
    } catch (error) {
      throw explain(entity, error);
    }
  }
}

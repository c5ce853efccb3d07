import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { ApiError, conflict } from '@chordae/domain/errors.ts';
import { ForeignKeyConstraintViolationException, UniqueConstraintViolationException } from '@mikro-orm/core';
import type { EntityManager } from '@mikro-orm/mariadb';
import { fromColumn, toColumn } from './columns.ts';
import { uniqueKeys } from './database.ts';
import { columnIn, conditionSql, fieldOf, literal, orderSql, selectSql, Sql, tableOf, type Selection } from './sql.ts';

export type Values = Record<string, unknown>;
export type StoredRow = Values & { id: string };

export interface PagePerOwner {
  where: object;
  orderBy: Record<string, 'asc' | 'desc'>;
  limit: number;
  offset: number;
}

function fromColumns(entity: Entity, columns: Values): StoredRow {
  const row: Values = {};
  for (const name in columns) {
    const field = entity.fields[name];
    if (field) row[name] = fromColumn(field, columns[name]);
  }
  return row as StoredRow;
}

const declared = (entity: Entity, values: Values): string[] =>
  Object.keys(values).filter((name) => Object.hasOwn(entity.fields, name));

function stored(entity: Entity, values: Values, name: string): string {
  const field = fieldOf(entity, name);
  return literal(field, toColumn(field, values[name]));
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

/** Rows in and out of SQL, with no questions asked. Only the store may hold one. */
export class Tables {
  readonly em: EntityManager;

  constructor(em: EntityManager) {
    this.em = em;
  }

  async select(entity: Entity, selection: Selection & { fields?: readonly string[] }): Promise<StoredRow[]> {
    const columns = selection.fields && ['id', ...selection.fields].map((name) => columnIn(entity, name));
    const rows = await this.em.execute<Values[]>(selectSql(entity, columns?.join(',') ?? '*', selection));
    return rows.map((row) => fromColumns(entity, row));
  }

  /** One field of the matching rows, for use inside another query's `$in`. */
  subquery(entity: Entity, field: string, where: object): object {
    return new Sql(selectSql(entity, columnIn(entity, field), { where }));
  }

  pointsTo(field: string, target: Entity, where: object): object {
    return { [field]: { $found: this.subquery(target, 'id', where) } };
  }

  /** The ids on one page of each owner's rows, in order. The order names the entity's own fields. */
  async idsPerOwner(entity: Entity, ownerField: string, query: PagePerOwner, most: number): Promise<string[]> {
    const { where, orderBy, offset, limit } = query;
    const place = `row_number() over (partition by ${columnIn(entity, ownerField)} order by ${orderSql(entity, orderBy)})`;
    const ranked = selectSql(entity, `id, ${place} as place`, { where });
    const rows = await this.em.execute<StoredRow[]>(
      `select id from (${ranked}) ranked where place between ${offset + 1} and ${offset + limit} order by place limit ${most}`,
    );
    return rows.map(({ id }) => id);
  }

  async count(entity: Entity, where: object): Promise<number> {
    const [row] = await this.em.execute<{ count: number }[]>(selectSql(entity, 'count(*) as count', { where }));
    return Number(row?.count);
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
    const select = selectSql(entity, [...columns, 'count(*) as `count`'].join(', '), { where });
    return this.em.execute<Values[]>(
      `${select} group by ${columns.map((_, index) => index + 1).join(', ')} order by null`,
    );
  }

  insert(entity: Entity, rows: Values[]): Promise<void> {
    const names = [...new Set(rows.flatMap((row) => declared(entity, row)))];
    const values = rows.map((row) => `(${names.map((name) => stored(entity, row, name)).join(',')})`);
    return this.#write(entity, `insert into ${tableOf(entity)} (\`${names.join('`,`')}\`) values ${values.join(',')}`);
  }

  update(entity: Entity, id: string, values: Values): Promise<void> {
    const changes = declared(entity, values).map((name) => `\`${name}\` = ${stored(entity, values, name)}`);
    return this.#write(
      entity,
      `update ${tableOf(entity)} set ${changes.join(',')} where ${conditionSql(entity, { id })}`,
    );
  }

  delete(entity: Entity, id: string): Promise<void> {
    return this.#write(entity, `delete from ${tableOf(entity)} where ${conditionSql(entity, { id })}`);
  }

  async #write(entity: Entity, statement: string): Promise<void> {
    try {
      await this.em.execute(statement, [], 'run');
    } catch (error) {
      throw explain(entity, error);
    }
  }
}

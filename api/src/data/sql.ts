// The store's conditions and orders as SQL. The ORM's query builder takes four times as long as the query itself.
// Every name is checked against the entity's declaration, and every value is escaped by the driver.
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { escape } from 'mysql2';

/** SQL of our own making, as a condition or as the list of an `$in`. No caller's JSON can pass for one. */
export class Sql {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export interface Selection {
  where: object;
  orderBy?: object;
  limit?: number;
  offset?: number;
  lock?: boolean;
}

const SIGNS = new Map(Object.entries({ $ne: '!=', $gt: '>', $gte: '>=', $lt: '<', $lte: '<=', $like: 'like' }));
const GROUPS = new Set(['$and', '$or', '$not']);

export const tableOf = (entity: Entity): string => `\`${(entity.view?.of ?? entity).table}\``;

export function fieldOf(entity: Entity, name: string): Field {
  const { fields } = entity.view?.of ?? entity;
  if (!Object.hasOwn(fields, name)) throw new Error(`${entity.name} has no field ${name}`);
  return fields[name] as Field;
}

export const columnIn = (entity: Entity, name: string): string =>
  fieldOf(entity, name) && `${tableOf(entity)}.\`${name}\``;

function targetAt(entity: Entity, name: string): Entity {
  const target = targetOf(fieldOf(entity, name));
  if (!target) throw new Error(`${entity.name}.${name} points to no record`);
  return target;
}

export function literal(field: Field, value: unknown): string {
  if (value === null || value === undefined) return 'null';
  if (typeof value !== 'string' && typeof value !== 'number' && typeof value !== 'boolean')
    throw new Error('A column takes text, a number or a truth value');
  const isMoment = field.kind === 'instant' && typeof value === 'string' && value !== '';
  return escape(isMoment ? new Date(value).toISOString().replace('T', ' ').slice(0, -1) : value);
}

const all = (parts: string[]): string => (parts.length > 1 ? `(${parts.join(' and ')})` : (parts[0] ?? 'true'));
const any = (parts: string[]): string => (parts.length > 1 ? `(${parts.join(' or ')})` : (parts[0] ?? 'false'));

function comparison(entity: Entity, name: string, operator: string, value: unknown): string {
  const [field, column] = [fieldOf(entity, name), columnIn(entity, name)];
  if (operator === '$in' || operator === '$nin') {
    const list = value instanceof Sql ? value.text : (value as unknown[]).map((one) => literal(field, one)).join(',');
    return list ? `${column} ${operator === '$in' ? 'in' : 'not in'} (${list})` : String(operator === '$nin');
  }
  // Unlike `in`, which the database may work out in full first, this is asked row by row.
  if (operator === '$found' && value instanceof Sql)
    return `(select 1 from (${value.text}) hit where hit.id = ${column}) = 1`;
  const [sign, operand] = [SIGNS.get(operator), literal(field, value)];
  if (!sign) throw new Error(`There is no comparison ${operator}`);
  return sign === '!=' && operand === 'null' ? `${column} is not null` : `${column} ${sign} ${operand}`;
}

/** A field is given a value, comparisons, or a condition on the row that it points to. */
function onField(entity: Entity, name: string, test: unknown): string {
  const column = columnIn(entity, name);
  if (test === null || test === undefined) return `${column} is null`;
  if (typeof test !== 'object') return `${column} = ${literal(fieldOf(entity, name), test)}`;
  const entries = Object.entries(test);
  if (entries.every(([key]) => key.startsWith('$') && !GROUPS.has(key)))
    return all(entries.map(([operator, value]) => comparison(entity, name, operator, value)));
  return `${column} in (${selectSql(targetAt(entity, name), '`id`', { where: test })})`;
}

export function conditionSql(entity: Entity, where: object): string {
  if (where instanceof Sql) return where.text;
  const each = (list: object[]): string[] => list.map((one) => conditionSql(entity, one));
  return all(
    Object.entries(where).map(([key, test]) => {
      if (key === '$and') return all(each(test as object[]));
      if (key === '$or') return any(each(test as object[]));
      return key === '$not' ? `not (${conditionSql(entity, test as object)})` : onField(entity, key, test);
    }),
  );
}

/** The value at the end of a path through references, such as `studyId.patientId.name`. */
function valueAt(entity: Entity, [first = '', ...further]: string[]): string {
  let [owner, link, value] = [entity, first, columnIn(entity, first)];
  for (const [depth, name] of further.entries()) {
    [owner, link] = [targetAt(owner, link), name];
    value =
      fieldOf(owner, name) &&
      `(select \`${name}\` from ${tableOf(owner)} step${depth} where step${depth}.id = ${value})`;
  }
  return value;
}

/** An order's key is a field or a path. Its value is a direction, or an order of the row that the key points to. */
export function orderSql(entity: Entity, orderBy: object, via: string[] = []): string {
  return Object.entries(orderBy)
    .map(([key, direction]) => {
      const path = [...via, ...key.split('.')];
      if (typeof direction === 'object') return orderSql(entity, direction as object, path);
      return `${valueAt(entity, path)} ${direction === 'desc' ? 'desc' : 'asc'}`;
    })
    .join(', ');
}

export function selectSql(entity: Entity, columns: string, { where, orderBy, limit, offset, lock }: Selection): string {
  const order = orderBy && orderSql(entity, orderBy);
  return (
    `select ${columns} from ${tableOf(entity)} where ${conditionSql(entity, where)}` +
    (order ? ` order by ${order}` : '') +
    (limit === undefined ? '' : ` limit ${Number(limit)} offset ${Number(offset ?? 0)}`) +
    (lock ? ' for update' : '')
  );
}

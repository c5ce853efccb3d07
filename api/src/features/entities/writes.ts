import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { searchWords } from '@chordae/domain/entities/model/typed-search.ts';
import { forbidden, invalidField } from '@chordae/domain/errors.ts';
import type { StoredRow, Values } from '../../data/tables.ts';
import { routeKey } from '../../platform/http/route-table.ts';
import type { Call, Route } from '../../platform/route.ts';
import { validate, validateQuery } from '../../platform/http/validation.ts';
import { MOST_RECORDS, tooManyRecords } from './record-schemas.ts';
import { whereOf } from './selector.ts';

/** Who is writing, and in which transaction. */
export type Writer = Pick<Call, 'store' | 'ctx' | 'platform'>;

const tables = new WeakMap<Route[], Map<string, Route>>();

/**
 * Makes the REST call itself, in the writer's transaction. Some entities have routes of their own, with rules that the
 * store does not know, and a batch or GraphQL must meet those too.
 */
export async function callRoute(
  writer: Writer,
  method: Route['method'],
  path: string,
  { id, body, query = {}, upload }: { id?: string; body?: Values; query?: Values; upload?: Call['upload'] },
): Promise<unknown> {
  const { routes } = writer.platform;
  if (!tables.has(routes)) tables.set(routes, new Map(routes.map((one) => [routeKey(one.method, one.path), one])));
  const route = tables.get(routes)?.get(routeKey(method, path)) as Route;
  const { actor } = writer.store;
  if (route.access === 'superAdmin' && !(actor.kind === 'user' && actor.superAdmin)) throw forbidden();
  if (route.query) validateQuery(route.query, query);
  if (route.body) validate(route.body, body);
  const params = id === undefined ? {} : { [/:(\w+)/.exec(route.path)?.[1] as string]: id };
  const noFile = (): Promise<Buffer> => Promise.reject(invalidField('file', 'The file is empty.'));
  return route.handle({ ...writer, params, query, body, upload: upload ?? noFile });
}

export const pathOf = ({ name }: Entity): string => `/api/entity/${name}`;

export async function createRecord(writer: Writer, entity: Entity, body: Values): Promise<StoredRow> {
  return (await callRoute(writer, 'POST', pathOf(entity), { body })) as StoredRow;
}

export async function updateRecord(writer: Writer, entity: Entity, id: string, body: Values): Promise<void> {
  await callRoute(writer, 'PUT', `${pathOf(entity)}/:id`, { id, body });
}

export async function deleteRecord(writer: Writer, entity: Entity, id: string): Promise<void> {
  await callRoute(writer, 'DELETE', `${pathOf(entity)}/:id`, { id });
}

export function inTransaction<Result>(
  { store, ctx, platform }: Writer,
  work: (writer: Writer) => Promise<Result>,
): Promise<Result> {
  return store.transaction((inside) => work({ store: inside, ctx, platform }));
}

/** All of the selected records or none. Answers how many there were. */
export function writeEach(
  caller: Writer,
  entity: Entity,
  selector: Selector,
  write: (writer: Writer, id: string) => Promise<void>,
): Promise<number> {
  if (
    !selector.ids &&
    !selector.excludedIds &&
    !selector.conditions?.length &&
    searchWords(selector.searchStr ?? '').length === 0
  ) {
    throw invalidField('conditions', 'Say which records: by ids, by conditions, or all of them by excludedIds');
  }
  return inTransaction(caller, async (writer) => {
    const where = whereOf(writer.store, entity, selector);
    const ids = await writer.store.ids(entity, { where, orderBy: { id: 'asc' }, limit: MOST_RECORDS + 1 });
    if (ids.length > MOST_RECORDS) throw tooManyRecords();
    for (const id of ids) await write(writer, id);
    return ids.length;
  });
}

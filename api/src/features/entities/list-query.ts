import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { valueSchema } from '@chordae/domain/entities/model/schema.ts';
import Type, { type Static, type TSchema } from 'typebox';
import type { Store } from '../../data/store.ts';
import { derivedFields } from './derived.ts';
import { orderOf } from './order.ts';
import { readPage } from './page.ts';
import { MAX_PAGE_SIZE, pageOf, pagingParameters } from './paging.ts';
import { isComparable } from './paths.ts';
import { SelectorSchema } from './record-schemas.ts';
import { quickWhereOf } from './search.ts';
import { titlesOf } from './titles.ts';

const listing = {
  ...pagingParameters,
  orderBy: Type.Optional(Type.String({ maxLength: 200, description: 'A field, or a path such as patient.name' })),
  uncounted: Type.Optional(
    Type.Boolean({ description: 'Answer sooner, with a totalCount of null where it would have to be counted' }),
  ),
  withDeleted: Type.Optional(Type.Boolean({ description: 'For a super admin, deleted patients and studies too' })),
  derived: Type.Optional(
    Type.Boolean({ description: 'Also answer the fields that are worked out from other records' }),
  ),
  titles: Type.Optional(
    Type.Boolean({ description: 'Also answer, by id, what to call each record and those it points to' }),
  ),
};

export const ListBody = Type.Object({ ...SelectorSchema.properties, ...listing }, { additionalProperties: false });
type ListRequest = Static<typeof ListBody>;

/** The field that `siteIds` narrows. */
const siteField = ({ name, fields }: Entity): string | undefined =>
  name === 'SiteEntity' ? 'id' : fields.siteId && isComparable(fields.siteId) ? 'siteId' : undefined;

export function listParameters(entity: Entity): TSchema {
  const filters = Object.entries(entity.fields)
    .filter(([, field]) => isComparable(field))
    .map(([name, field]) => [name, { type: 'array', maxItems: 200, items: valueSchema(field) }]);
  const siteIds = siteField(entity) && { siteIds: { type: 'array', items: { type: 'string' } } };
  const properties = { ...listing, searchStr: { type: 'string' }, ...siteIds, ...Object.fromEntries(filters) };
  return { type: 'object', properties, additionalProperties: false };
}

/** Reads `?field=value` filters. A repeated field matches any of its values. */
export function fromParameters(entity: Entity, parameters: object): ListRequest {
  const { siteIds, searchStr, ...rest } = parameters as ListRequest & { siteIds?: string[] };
  const { options = [], filters = [] } = Object.groupBy(Object.entries(rest), ([name]) =>
    name in listing ? 'options' : 'filters',
  );
  // Given as a JSON list, with commas, or by repeating the parameter.
  const sites = siteIds?.join(',').match(/[\w-]+/g);
  const pairs = [...filters, ...(sites ? [[siteField(entity), sites]] : [])];
  const conditions = pairs.map(([path, value]) => [{ path: path as string, value }]);
  return { ...(Object.fromEntries(options) as ListRequest), searchStr, conditions };
}

export async function answerList(caller: Store, entity: Entity, request: ListRequest & Selector): Promise<object> {
  const store = request.withDeleted ? caller.withDeleted() : caller;
  const { pageNo, pageSize = MAX_PAGE_SIZE, orderBy: path, descending } = request;
  const where = await quickWhereOf(store, entity, request);
  const orderBy = await orderOf(store, entity, [{ path: path ?? 'id', descending: descending ?? !path }], where);
  const { rows, totalCount } = await readPage(
    store,
    entity,
    { where, orderBy, ...pageOf(pageNo, pageSize) },
    request.uncounted,
  );
  const titles = request.titles && { titles: await titlesOf(store, entity, rows) };
  const derived = request.derived ? await derivedFields(store, entity, rows) : [];
  return {
    data: rows.map((row, index) => ({ ...store.present(entity, row), ...derived[index] })),
    totalCount,
    ...titles,
  };
}

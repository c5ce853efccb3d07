import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import Type, { type Static, type TObject } from 'typebox';
import type { Store } from '../../data/store.ts';
import { flag, texts } from '../../platform/http/parameters.ts';
import { MAX_PAGE_SIZE, pageOf, pagingParameters } from '../entities/paging.ts';
import type { CodedColumn, Lookup } from './list-index/columns.ts';

export const scopeParameters = { siteIds: texts, siteFilter: texts };

/** What both lists take. */
export const listParameters = {
  ...pagingParameters,
  ...scopeParameters,
  searchStr: Type.Optional(Type.String({ maxLength: 200 })),
  /** The largest page that there is. */
  getAll: flag,
  /** Each row is only its `id`. */
  idsOnly: flag,
};

export function pageAsked(query: Static<TObject<typeof listParameters>>): { limit: number; offset: number } {
  return pageOf(query.pageNo, query.getAll ? MAX_PAGE_SIZE : (query.pageSize ?? 20));
}

/** Values given as a JSON list, or by repeating the parameter. */
export function listed(name: string, values: string[] = []): string[] {
  try {
    return values.flatMap((value) => (value.startsWith('[') ? (JSON.parse(value) as unknown[]).map(String) : value));
  } catch {
    throw invalidField(name, 'This field must be a list');
  }
}

/** The sites whose rows the caller may read, narrowed to any that they name. */
export function sitesInScope(
  store: Store,
  entity: Entity,
  site: CodedColumn,
  query: Static<TObject<typeof scopeParameters>>,
): Lookup {
  const named = (['siteIds', 'siteFilter'] as const)
    .map((name) => listed(name, query[name]).flatMap((ids) => ids.match(/[^,]+/g) ?? []))
    .filter((ids) => ids.length > 0);
  return site.lookup(
    (siteId) => siteId !== '' && store.may(entity, 'read', { siteId }) && named.every((ids) => ids.includes(siteId)),
  );
}

/** The store answers in an order of its own. */
export function inOrderOf<Item extends { id: string }>(ids: string[], items: Item[]): Item[] {
  const byId = new Map(items.map((item) => [item.id, item]));
  return ids.flatMap((id) => byId.get(id) ?? []);
}

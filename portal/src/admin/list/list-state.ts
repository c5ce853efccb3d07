import { instantAt } from '@chordae/domain/dates.ts';
import type { Condition } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import type { Sorting } from '@chordae/ui/tables/DataTable.tsx';
import { useSearchParams } from 'react-router';

/** By field: the chosen values, or a range's first and last day. */
export type Filters = Record<string, string[]>;

export interface ListState {
  search: string;
  filters: Filters;
  sorting: Sorting | null;
  /** From 0. */
  page: number;
}

export const isRange = ({ kind }: Field): boolean => kind === 'date' || kind === 'instant';

function read(entity: Entity, address: URLSearchParams): ListState {
  const sort = address.get('sort');
  const filtered = Object.keys(entity.fields).filter((name) => address.getAll(name).some(Boolean));
  return {
    search: address.get('search') ?? '',
    filters: Object.fromEntries(filtered.map((name) => [name, address.getAll(name)])),
    sorting: sort ? { orderBy: sort.replace('-', ''), descending: sort.startsWith('-') } : null,
    page: Math.max(0, Math.trunc(Number(address.get('page'))) || 0),
  };
}

/** The list lives in the address, so that coming back from a record restores it. */
export function useListState(entity: Entity): [ListState, (change: Partial<ListState>) => void] {
  const [address, setAddress] = useSearchParams();
  function change(changed: Partial<ListState>): void {
    const { search, filters, sorting, page } = {
      ...read(entity, new URLSearchParams(location.search)),
      page: 0,
      ...changed,
    };
    const sort = sorting && `${sorting.descending ? '-' : ''}${sorting.orderBy}`;
    setAddress(withQuery('', { search: search || null, ...filters, sort, page: page || null }), { replace: true });
  }
  return [read(entity, address), change];
}

/** A start alone means that one day, and the last day counts whole. */
function rangeOf(path: string, { kind }: Field, [from = '', to]: string[], timeZone: string): Condition[][] {
  const [first, last] = [from, to || from];
  if (![first, last].every((day) => /^[1-9]\d{3}-\d\d-\d\d$/.test(day))) return [];
  const start = (day: string, later: number): string =>
    kind === 'date' ? instantAt(day, '00:00', 'UTC', later).slice(0, 10) : instantAt(day, '00:00', timeZone, later);
  return [
    [{ path, comparison: 'greaterThanOrEqual', value: start(first, 0) }],
    [{ path, comparison: 'lessThan', value: start(last, 1) }],
  ];
}

export function conditionsOf(entity: Entity, filters: Filters, timeZone: string): Condition[][] {
  return Object.entries(filters).flatMap(([path, value]) => {
    const field = entity.fields[path] as Field;
    return isRange(field) ? rangeOf(path, field, value, timeZone) : [[{ path, value }]];
  });
}

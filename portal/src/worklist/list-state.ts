import { instantAt } from '@chordae/domain/dates.ts';
import { withQuery } from '@chordae/ui/client/api.ts';
import type { Sorting } from '@chordae/ui/tables/DataTable.tsx';
import { isDay } from '@chordae/ui/forms/DayInput.tsx';
import { useSearchParams } from 'react-router';

/** By name, the chosen keys; or of a range of days, the first and perhaps the last. */
export type Filters = Record<string, string[]>;

export interface FilterDefinition {
  name: string;
  label: string;
  /** Without them it is a range of days. */
  choices?: Record<string, string>;
}

export interface ListState {
  search: string;
  queue: string;
  filters: Filters;
  sorting: Sorting | null;
  pageNo: number;
}

export type ChangeList = (change: Partial<ListState>) => void;

export const hasFilters = (filters: Filters): boolean => Object.values(filters).some(({ length }) => length > 0);

/** An old bookmark or default may name a site or a doctor that is gone, and must not hide every row. */
function validFilters(definitions: FilterDefinition[], valuesOf: (name: string) => string[]): Filters {
  return Object.fromEntries(
    definitions.map(({ name, choices }) => [
      name,
      valuesOf(name).filter((value) => (choices ? Object.hasOwn(choices, value) : isDay(value))),
    ]),
  );
}

function read(address: URLSearchParams, definitions: FilterDefinition[], defaults: Filters): ListState {
  const sort = address.get('sort');
  const saysFilters = address.has('filters') || definitions.some(({ name }) => address.has(name));
  return {
    search: address.get('search') ?? '',
    queue: address.get('queue') ?? '',
    filters: validFilters(definitions, (name) => (saysFilters ? address.getAll(name) : (defaults[name] ?? []))),
    sorting: sort ? { orderBy: sort.replace('-', ''), descending: sort.startsWith('-') } : null,
    pageNo: Math.max(1, Math.trunc(Number(address.get('page'))) || 1),
  };
}

/**
 * The list lives in the address, so that coming back from a study restores it. A change goes back to page 1.
 * The defaults apply while the address says nothing of filters.
 */
export function useListState(definitions: FilterDefinition[], defaults: Filters = {}): [ListState, ChangeList] {
  const [address, setAddress] = useSearchParams();
  function change(changed: Partial<ListState>): void {
    const current = new URLSearchParams(location.search);
    const { search, queue, filters, sorting, pageNo } = {
      ...read(current, definitions, defaults),
      pageNo: 1,
      ...changed,
    };
    const given = Object.entries({
      view: current.get('view'),
      queue,
      search,
      ...filters,
      filters: hasFilters(defaults) && !hasFilters(filters) && 'none',
      sort: sorting && `${sorting.descending ? '-' : ''}${sorting.orderBy}`,
      page: pageNo > 1 && pageNo,
    });
    setAddress(withQuery('', Object.fromEntries(given.filter(([, value]) => value))), { replace: true });
  }
  return [read(address, definitions, defaults), change];
}

/** The instants at which a range of days starts and ends at a site. One day alone is its own end. */
export function spanOf([first, last = first]: string[] = [], timeZone = 'UTC'): (string | undefined)[] {
  return first && last ? [instantAt(first, '00:00', timeZone), instantAt(last, '00:00', timeZone, 1)] : [];
}

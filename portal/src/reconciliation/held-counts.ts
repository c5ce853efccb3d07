import { api, type Page } from '@chordae/ui/client/api.ts';
import { useQueries } from '@tanstack/react-query';
import { HELD_KINDS } from './kinds.ts';

/** How many of each kind wait, in the order of the kinds. */
export function useHeldCounts(): number[] {
  return useQueries({
    queries: HELD_KINDS.map(({ listPath }) => ({
      queryKey: ['held', 'count', listPath],
      queryFn: () => api.get<Page<unknown>>(listPath, { pageSize: 1 }),
    })),
  }).map(({ data }) => data?.totalCount ?? 0);
}

import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { listQuery, type ListRequest, type TitledPage } from '../records.ts';

interface ListPage {
  data: TitledPage | undefined;
  /** Undefined while it is being counted. */
  totalCount: number | undefined;
  error: Error | null;
  refetch: () => Promise<unknown>;
}

/** The rows come first. Counting reads every match, so the total follows, and is not counted again for each page. */
export function usePage(
  entity: Entity,
  selector: Selector,
  paging: ListRequest,
  options: { enabled: boolean; refetchInterval?: number },
): ListPage {
  const page = useQuery({
    ...listQuery(entity, { ...selector, ...paging, uncounted: true }),
    ...options,
    placeholderData: keepPreviousData,
  });
  const isUncounted = page.data?.totalCount === null;
  const count = useQuery({
    ...listQuery(entity, { ...selector, pageSize: 1 }),
    ...options,
    enabled: isUncounted && !page.isPlaceholderData,
    staleTime: 10_000,
  });
  return {
    data: page.data,
    totalCount: (isUncounted ? count : page).data?.totalCount ?? undefined,
    error: page.error ?? (isUncounted ? count.error : null),
    refetch: (page.error ? page : count).refetch,
  };
}

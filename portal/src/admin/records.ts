import { asActor } from '@chordae/domain/access/current-user.ts';
import { reachOf } from '@chordae/domain/access/rules.ts';
import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { DEFAULT_TIME_ZONE } from '@chordae/domain/entities/model/wording.ts';
import { api } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { useSignedInUser } from '../accounts/SignedIn.tsx';

export type Item = Record<string, unknown> & { id: string; actions: string[] };
/** What to call each record, by id. */
export type Titles = Record<string, string>;
export type TitledPage = { data: Item[]; totalCount: number | null; titles: Titles };
export type ListRequest = Selector & {
  pageNo?: number;
  pageSize?: number;
  orderBy?: string;
  descending?: boolean;
  withDeleted?: boolean;
  uncounted?: boolean;
  derived?: boolean;
};

export const apiPath = ({ name }: Entity): string => `/api/entity/${name}`;
export const adminPath = ({ name }: Entity, ...rest: string[]): string => ['/admin', name, ...rest].join('/');

export function listQuery(entity: Entity, request: ListRequest): UseQueryOptions<TitledPage> {
  return queryOptions<TitledPage>({
    queryKey: ['admin', entity.name, request],
    queryFn: ({ signal }) => api.post(`${apiPath(entity)}/list`, { ...request, titles: true }, { signal }),
    staleTime: 0,
  });
}

/** A change here can show on any page of the portal. */
export const refreshAll = (): Promise<void> => queryClient.invalidateQueries();

/** Whether the user may take an action on any of an entity's rows, by the rules that the server asks. */
export function useMay(): (entity: Entity, action: string) => boolean {
  const actor = asActor(useSignedInUser());
  return (entity, action) => reachOf(actor, entity.rights[action]).length > 0;
}

/** A record's site's zone, or the first site's for one that has none. */
export function useTimeZone(): (siteId?: unknown) => string {
  const { sites } = useSignedInUser();
  return (siteId) => (sites.find(({ id }) => id === siteId) ?? sites[0])?.timeZone ?? DEFAULT_TIME_ZONE;
}

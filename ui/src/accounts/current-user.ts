import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, CURRENT_USER_PATH } from '../client/api.ts';
import { hub } from '../client/hub.ts';
import { queryClient } from '../client/query-client.ts';
import { onSignInChange } from './sign-in-events.ts';

const KEY = ['currentUser'];

/** Keeps the answer to signing in. A change of user, or the loss of a site, drops all that had been loaded. */
export function adoptUser(user: CurrentUser | null): CurrentUser | null {
  const last = queryClient.getQueryData<CurrentUser | null>(KEY);
  const kept = new Set(user?.sites.map(({ id }) => id));
  if (last && (last.id !== user?.id || last.sites.some(({ id }) => !kept.has(id))))
    void queryClient.resetQueries({ predicate: ({ queryKey }) => queryKey[0] !== KEY[0] });
  if (user) hub().connect();
  queryClient.setQueryData(KEY, user);
  return user;
}

function fetchUser({ signal }: { signal: AbortSignal }): Promise<CurrentUser | null> {
  return api.get<CurrentUser>(CURRENT_USER_PATH, {}, { signal }).then(adoptUser, (error: unknown) => {
    if (error instanceof ApiError && error.status === 401) return adoptUser(null);
    throw error;
  });
}

onSignInChange(() => void queryClient.invalidateQueries({ queryKey: KEY }));

/** Its data is null for a visitor. Using it also connects the page to the hub. */
export function useCurrentUser(): UseQueryResult<CurrentUser | null> {
  return useQuery({ queryKey: KEY, queryFn: fetchUser, staleTime: Infinity });
}

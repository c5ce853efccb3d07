import { useQuery } from '@tanstack/react-query';
import { useCallback } from 'react';
import { api } from '../client/api.ts';
import { queryClient } from '../client/query-client.ts';
import { toastError } from '../feedback/toast.ts';

type Preferences = Record<string, string>;

const KEY = ['preferences'];
const PATH = '/api/account/preferences';

export const preferencesQuery = {
  queryKey: KEY,
  queryFn: (): Promise<Preferences> => api.get(PATH),
  staleTime: Infinity,
};

/** A choice that follows the user from one computer to the next. Undefined while it loads, null if never made. */
export function usePreference(name: string): [string | null | undefined, (value: string) => void] {
  const { data, isPending } = useQuery(preferencesQuery);
  const choose = useCallback(
    (value: string) => {
      queryClient.setQueryData<Preferences>(KEY, (all) => ({ ...all, [name]: value }));
      api
        .put(`${PATH}/${name}`, { value })
        .catch((error: unknown) => toastError('Your choice was not remembered', error));
    },
    [name],
  );
  return [isPending ? undefined : (data?.[name] ?? null), choose];
}

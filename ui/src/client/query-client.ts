import { isRefusal } from '@chordae/domain/errors.ts';
import { QueryClient } from '@tanstack/react-query';

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      // The hub says when something changed.
      staleTime: 60_000,
      refetchOnWindowFocus: false,
      // A clinic's server is often reachable when the internet is not.
      networkMode: 'always',
      retry: (failures, error) => failures < 2 && !isRefusal(error),
    },
    mutations: { networkMode: 'always' },
  },
});

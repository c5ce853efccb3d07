import { api } from '@chordae/ui/client/api.ts';
import { useQuery } from '@tanstack/react-query';

interface About {
  version: string;
  sourceUrl: string | null;
}

export function useAbout(): About | undefined {
  return useQuery({ queryKey: ['about'], queryFn: () => api.get<About>('/api/about'), staleTime: Infinity }).data;
}

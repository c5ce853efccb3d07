import type { RecordingWindow } from '@chordae/domain/ecg/recording.ts';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../client/api.ts';

interface Wanted {
  from: number;
  seconds: number;
  channel: number[];
  outline?: number;
}

/** The last window stays, under its own times, until the next is here. None is kept after, so memory stays level. */
export function useWindow(fileId: string, wanted: Wanted): UseQueryResult<RecordingWindow> {
  return useQuery({
    queryKey: ['recording', fileId, wanted],
    queryFn: ({ signal }) => api.get<RecordingWindow>(`/api/files/${fileId}/window`, { ...wanted }, { signal }),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
    gcTime: 0,
  });
}

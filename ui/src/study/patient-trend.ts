import type { TrendPoint } from '@chordae/domain/measurements/sheet.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../client/api.ts';

/** The values of each of a patient's studies, oldest first. It waits while the patient is not yet known. */
export function usePatientTrend(patientId: string | undefined): UseQueryResult<TrendPoint[]> {
  return useQuery({
    queryKey: ['trend', patientId],
    queryFn: async () =>
      (await api.get<{ data: TrendPoint[] }>(`/api/entity/PatientEntity/${patientId}/measurements`)).data,
    enabled: patientId !== undefined,
    // No study's changes announce themselves under this key.
    staleTime: 0,
  });
}

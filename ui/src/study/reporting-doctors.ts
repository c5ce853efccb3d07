import type { AssignableDoctor } from '@chordae/domain/worklist/records.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../client/api.ts';

export function useReportingDoctors(): UseQueryResult<AssignableDoctor[]> {
  return useQuery({
    queryKey: ['reporting doctors'],
    queryFn: async () => (await api.get<{ data: AssignableDoctor[] }>('/api/entity/UserEntity/reporting_doctors')).data,
  });
}

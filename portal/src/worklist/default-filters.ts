import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { FilterConfiguration } from '@chordae/domain/entities/filters.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { Filters } from './list-state.ts';

type Saved = Row<typeof FilterConfiguration>;
const PATH = '/api/entity/FilterConfigurationEntity';
const KEY = ['default filters'];

function filtersOf(saved: Saved | undefined): Filters {
  if (!saved) return {};
  const { siteId: site, studyType: type, reportStatus: status, urgency, assignedDoctor: doctor } = saved;
  return { site, type, status, urgency: urgency ? [urgency] : [], doctor };
}

export function useDefaultFilters(userId: string): UseQueryResult<Filters> {
  return useQuery({
    queryKey: KEY,
    queryFn: async () => filtersOf((await api.get<Page<Saved>>(PATH, { userId })).data[0]),
    staleTime: Infinity,
  });
}

/** Without the dates, which would hide tomorrow's studies. */
export async function saveDefaultFilters({ site, type, status, urgency = [], doctor }: Filters): Promise<void> {
  try {
    const saved = await api.put<Saved>(PATH, {
      siteId: site,
      studyType: type,
      reportStatus: status,
      urgency: urgency.length === 1 ? urgency[0] : null,
      assignedDoctor: doctor,
    });
    queryClient.setQueryData(KEY, filtersOf(saved));
    toastSuccess('Default Filters Saved', 'These filters will be applied automatically in future.');
  } catch {
    toastError('Error saving default filters', 'Something went wrong while trying to set filters as default.');
  }
}

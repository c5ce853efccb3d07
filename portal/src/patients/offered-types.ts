import { keysOf, STUDY_TYPES, type StudyType } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useQuery } from '@tanstack/react-query';

/** The site's services. One that lists none offers every study type. */
export function useOfferedTypes(siteId: string): StudyType[] {
  const { data } = useQuery({
    queryKey: ['services', siteId],
    queryFn: () => api.get<{ studyTypes: StudyType[] }>(`/api/entity/SiteEntity/${siteId}/services`),
    enabled: siteId !== '',
    staleTime: 0,
  });
  return data?.studyTypes.length ? data.studyTypes : keysOf(STUDY_TYPES);
}

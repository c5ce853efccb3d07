import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { ReportTemplate } from '@chordae/domain/entities/templates.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Page } from '../client/api.ts';

export type Template = Presented<typeof ReportTemplate>;
export const TEMPLATES_PATH = `/api/entity/${ReportTemplate.name}`;

export function useSiteTemplates(siteId: string): UseQueryResult<Template[]> {
  return useQuery({
    queryKey: [ReportTemplate.name, siteId],
    queryFn: async () => {
      const { data } = await api.get<Page<Template>>(TEMPLATES_PATH, { siteId, pageSize: 100 });
      return data.toSorted((one, other) => one.templateName.localeCompare(other.templateName));
    },
  });
}

import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { HolterReport } from '@chordae/domain/entities/holter.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { studyPath } from '../session/queries.ts';

export type Step = Row<typeof HolterReport>;

export const threadPath = (studyId: string): string => `${studyPath(studyId)}/correspondence`;

/** Oldest first. An echo has none. */
export function useThread({ id, studyType }: StudyRecord): UseQueryResult<Step[]> {
  return useQuery({
    queryKey: ['study', id, HolterReport.name],
    queryFn: async () => (await api.get<Page<Step>>(threadPath(id))).data,
    enabled: isHolterLike(studyType),
  });
}

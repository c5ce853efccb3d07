import { Study } from '@chordae/domain/entities/studies.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { queryOptions, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import { api } from '../client/api.ts';

export function studyQuery(studyId: string): UseQueryOptions<StudyRecord, Error, StudyRecord, string[]> {
  return queryOptions({
    queryKey: ['study', studyId, Study.name],
    queryFn: () => api.get<StudyRecord>(`/api/entity/StudyEntity/${encodeURIComponent(studyId)}`),
  });
}

/** The study with its patient, its site and the reader's actions. */
export function useStudy(studyId: string): UseQueryResult<StudyRecord> {
  return useQuery(studyQuery(studyId));
}

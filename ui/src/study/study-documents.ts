import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { api, type Page } from '../client/api.ts';

export type StudyDocument = Presented<typeof StudyFile>;

export const documentsPath = (studyId: string): string => `/api/entity/StudyEntity/${studyId}/documents`;

/** Newest first. */
export function useStudyDocuments(studyId: string): UseQueryResult<StudyDocument[]> {
  return useQuery({
    queryKey: ['study', studyId, StudyFile.name, 'documents'],
    queryFn: async () => (await api.get<Page<StudyDocument>>(documentsPath(studyId))).data,
  });
}

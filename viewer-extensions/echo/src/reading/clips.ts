import { StudyFile } from '@chordae/domain/entities/files.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { readingList } from '@chordae/domain/ct/stacks.ts';
import { api } from '@chordae/ui/client/api.ts';
import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';

/** The hub refreshes it, so images that arrive while the study is open appear. */
export function clipsQuery(studyId: string): UseQueryOptions<Clip[], Error, Clip[], string[]> {
  const path = `/api/entity/StudyFileEntity/StudyDicomFileByStudy/${encodeURIComponent(studyId)}`;
  return queryOptions({
    queryKey: ['study', studyId, StudyFile.name, 'clips'],
    queryFn: () => api.get<Clip[]>(path).then(readingList),
  });
}

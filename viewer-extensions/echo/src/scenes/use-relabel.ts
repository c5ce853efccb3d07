import type { Clip } from '@chordae/domain/images/clip.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { useQueryClient } from '@tanstack/react-query';
import { clipsQuery } from '../reading/clips.ts';
import type { Place, Relabel } from './stress-scene.ts';

/** Moves a clip on screen at once and then saves its label. A refusal puts it back. */
export function useRelabel(study: StudyRecord): Relabel {
  const queryClient = useQueryClient();
  if (!study.actions.includes('update')) return undefined;
  const { queryKey } = clipsQuery(study.id);
  return ({ studyFileId }: Clip, place: Place | null): void => {
    const label = {
      stageNumber: place?.stage.number ?? null,
      stageName: place?.stage.name ?? null,
      viewNumber: place?.view.number ?? null,
      viewName: place?.view.name ?? null,
    };
    const relabelled = (clip: Clip): Clip =>
      clip.studyFileId === studyFileId ? { ...clip, stress: { ...clip.stress, ...label } } : clip;
    queryClient.setQueryData<Clip[]>(queryKey, (clips) => clips?.map(relabelled));
    void api
      .put(`/api/files/${studyFileId}/stress`, label)
      .catch((error: unknown) => toastError('The label was not saved', error))
      .finally(() => queryClient.invalidateQueries({ queryKey }));
  };
}

import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Site } from '@chordae/domain/entities/sites.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { type StressGrid, stressGrid } from '@chordae/domain/playback/stress-grid.ts';
import { stageLabels } from '@chordae/domain/reports/stages.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { isStressStudy } from './stress-scene.ts';

/** Null unless it is a stress study. */
export function useStressGrid(study: StudyRecord, clips: Clip[]): StressGrid | null {
  const { studyType, siteId } = study;
  const isStress = isStressStudy(study);
  const { data: siteLabels } = useQuery({
    queryKey: ['site', siteId, 'stageLabels'],
    queryFn: async () => (await api.get<Row<typeof Site>>(`/api/entity/SiteEntity/${siteId}`)).rwmaPlotLabels,
    enabled: isStress,
  });
  return useMemo(
    () => (isStress ? stressGrid(clips, stageLabels(studyType, siteLabels)) : null),
    [isStress, clips, studyType, siteLabels],
  );
}

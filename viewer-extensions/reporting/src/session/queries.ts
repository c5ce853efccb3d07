import { doctorName } from '@chordae/domain/reports/content.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { MeasurementChange } from '@chordae/domain/entities/measurements.ts';
import { Report } from '@chordae/domain/entities/reports.ts';
import type { EditorContext, WorkingReport } from '@chordae/domain/reports/working.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { studyQuery } from '@chordae/ui/study/study.ts';
import type { UseQueryOptions } from '@tanstack/react-query';
import { sheetQuery } from '@chordae/ui/study/measurement-sheet.ts';

export const studyPath = (studyId: string): string => `/api/entity/StudyEntity/${studyId}`;
export const reportPath = (studyId: string): string => `${studyPath(studyId)}/report`;

export function reportQuery(studyId: string): UseQueryOptions<WorkingReport> {
  return { queryKey: ['study', studyId, Report.name, 'working'], queryFn: () => api.get(reportPath(studyId)) };
}

export function contextQuery(studyId: string): UseQueryOptions<EditorContext> {
  return {
    queryKey: ['study', studyId, MeasurementChange.name, 'reportContext'],
    queryFn: () => api.get(`${reportPath(studyId)}/context`),
  };
}

export function referrerQuery(studyId: string): UseQueryOptions<Row<typeof Doctor> | null> {
  return {
    queryKey: ['study', studyId, Doctor.name, 'referrer'],
    async queryFn() {
      const newest = { studyId, doctorType: 'REFERRING', pageSize: 1 };
      const [referrer] = (await api.get<Page<Row<typeof Doctor>>>('/api/entity/DoctorEntity', newest)).data;
      return referrer ? { ...referrer, prefix: doctorName(referrer).prefix } : null;
    },
  };
}

export const refreshStudy = (studyId: string): Promise<void> =>
  queryClient.invalidateQueries({ queryKey: ['study', studyId] });

/** So that the study opens with its report already there. */
export function prefetchReport(studyId: string): void {
  void queryClient.prefetchQuery(studyQuery(studyId));
  void queryClient.prefetchQuery(reportQuery(studyId));
  void queryClient.prefetchQuery(contextQuery(studyId));
  void queryClient.prefetchQuery(sheetQuery(studyId));
  void queryClient.prefetchQuery(referrerQuery(studyId));
}

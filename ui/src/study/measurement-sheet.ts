import { MeasurementChange } from '@chordae/domain/entities/measurements.ts';
import type { MeasurementSheet } from '@chordae/domain/measurements/sheet.ts';
import { queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import { api } from '../client/api.ts';

export const sheetPath = (studyId: string): string =>
  `/api/entity/StudyEntity/${encodeURIComponent(studyId)}/measurements`;

// Every change of a reading or of a choice writes to the history, which the hub announces.
export const sheetKey = (studyId: string): string[] => ['study', studyId, MeasurementChange.name, 'sheet'];

/** A study's readings and values. The Measurements tab and the measuring tools share it. */
export function sheetQuery(studyId: string): UseQueryOptions<MeasurementSheet, Error, MeasurementSheet, string[]> {
  return queryOptions({ queryKey: sheetKey(studyId), queryFn: () => api.get<MeasurementSheet>(sheetPath(studyId)) });
}

import { StructuredReport } from '@chordae/domain/entities/measurements.ts';
import type { Change } from '@chordae/domain/hub-events.ts';
import { deriveValues, type Derived } from '@chordae/domain/measurements/derive.ts';
import type { MeasurementSheet } from '@chordae/domain/measurements/sheet.ts';
import { hub } from '@chordae/ui/client/hub.ts';
import { sheetKey, sheetQuery } from '@chordae/ui/study/measurement-sheet.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { useStudy } from '@chordae/ui/study/study.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useMemo, useRef, useSyncExternalStore } from 'react';
import { applyEdit, type Readings } from './edit.ts';
import { editorFor, type Editor, type Unsaved } from './editor.ts';

export interface Measurements extends Omit<MeasurementSheet, 'data' | keyof Readings>, Readings, Derived {
  studyId: string;
  editor: Editor;
  unsaved: Unsaved;
}

export type Editing = Pick<Measurements, 'studyId' | 'editor' | 'subject' | 'readOnly'>;

/** Besides its readings, a sheet follows the lock, the study's date and reports that changed no reading. */
function useOtherChanges(studyId: string): void {
  const study = useStudy(studyId).data;
  const state = study && [study.id, study.reportStatus, study.amending, study.studyDate].join();
  const seen = useRef(state);
  useEffect(() => {
    const refresh = (): void => void queryClient.invalidateQueries({ queryKey: sheetKey(studyId) });
    if (seen.current && seen.current !== state) refresh();
    seen.current = state;
    const onChanged = (change: Change): void => {
      if (change.studyId === studyId && change.entity === StructuredReport.name) refresh();
    };
    hub().on('Changed', onChanged);
    return () => void hub().off('Changed', onChanged);
  }, [studyId, state]);
}

/** A study's measurements with every unsaved edit applied, worked out here so that dependants follow each keystroke. */
export function useMeasurements(studyId: string): { measurements?: Measurements; query: UseQueryResult } {
  const query = useQuery(sheetQuery(studyId));
  const editor = editorFor(studyId);
  const unsaved = useSyncExternalStore(editor.subscribe, editor.unsaved);
  // The cache is a moment ahead of the hook, and an edit leaves the queue as soon as the cache has it.
  const sheet = queryClient.getQueryData<MeasurementSheet>(sheetKey(studyId)) ?? query.data;
  useOtherChanges(studyId);

  const measurements = useMemo(() => {
    if (!sheet) return undefined;
    const { queue, draft } = unsaved;
    const { readings, measurementStructure } = [...queue, ...(draft ? [draft] : [])].reduce<Readings>(applyEdit, sheet);
    const derived = deriveValues(readings, measurementStructure, sheet.subject);
    return { ...sheet, readings, measurementStructure, ...derived, studyId, editor, unsaved };
  }, [sheet, unsaved, studyId, editor]);
  return { measurements, query };
}

import type { MeasurementSheet } from '@chordae/domain/measurements/sheet.ts';
import { api } from '@chordae/ui/client/api.ts';
import { sheetKey, sheetPath } from '@chordae/ui/study/measurement-sheet.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';

/** Keeps the answer to a write, which is newer than any read still under way. */
export function adoptSheet(studyId: string, sheet: MeasurementSheet): void {
  void queryClient.cancelQueries({ queryKey: sheetKey(studyId) }, { revert: false });
  queryClient.setQueryData(sheetKey(studyId), sheet);
}

export async function takeInCartValues(studyId: string): Promise<void> {
  try {
    adoptSheet(studyId, await api.post<MeasurementSheet>(`${sheetPath(studyId)}/import`));
  } catch (error) {
    toastError("The cart's values were not taken in", error);
    await queryClient.invalidateQueries({ queryKey: sheetKey(studyId) });
  }
}

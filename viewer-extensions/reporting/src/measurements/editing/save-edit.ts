import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import { deriveValues, findValue } from '@chordae/domain/measurements/derive.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { applyEdit, type Edit } from './edit.ts';
import type { Editing } from './use-measurements.ts';

/** Saves an edit. A removal is announced, with the computed values that went with it. */
export async function saveEdit({ editor, subject }: Editing, edit: Edit): Promise<void> {
  const before = editor.entered();
  editor.setDraft(undefined);
  if (!(await editor.save(edit)) || edit.type !== 'remove') return;
  toastSuccess('Delete Successful', 'Measurement Deleted');
  const after = applyEdit(before, edit);
  const left = deriveValues(after.readings, after.measurementStructure, subject).values;
  const lost = deriveValues(before.readings, before.measurementStructure, subject).values.filter(
    ({ key, stage, source }) => source === 'COMPUTED' && !findValue(left, key, stage),
  );
  const labels = new Set(lost.map(({ key }) => CATALOGUE[key].label));
  if (labels.size > 0) toastSuccess('Computed Measurement Removed', [...labels].join(', '));
}

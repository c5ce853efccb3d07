import { plural } from '@chordae/domain/counts.ts';
import { ENTITIES } from '@chordae/domain/entities/all.ts';
import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import type { Question } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { apiPath, refreshAll } from '../records.ts';

/** "SR file" keeps its capitals. */
export const noun = ({ label }: Pick<Entity, 'label'>): string =>
  label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());

function consequences(entity: Entity): string {
  const { name } = entity.view?.of ?? entity;
  if ('deletedAt' in entity.fields)
    return `${name === 'PatientEntity' ? 'All their studies are also deleted. ' : ''}A super admin can restore them.`;
  const going = ENTITIES.filter(
    ({ fields, rights }) =>
      rights.read && Object.values(fields).some((field) => field.cascade && field.target === name),
  );
  const nouns = new Intl.ListFormat('en-AU').format(going.map((other) => plural(noun(other))));
  return `${nouns && `Their ${nouns} go with them. `}This cannot be undone.`;
}

export function deleteQuestion(
  entity: Entity,
  selector: Selector,
  what: string,
  isBulk: boolean,
  onDone: () => void,
): Question {
  return {
    title: `Delete ${what}?`,
    message: consequences(entity),
    confirmLabel: 'Delete',
    destructive: true,
    async onConfirm() {
      try {
        await api.post(`${apiPath(entity)}/delete`, selector);
      } catch (error) {
        if (!(error instanceof ApiError && error.code === 'IN_USE')) throw error;
        const title = `${isBulk ? 'These records' : 'This record'} could not be deleted because of an association`;
        return toastError(title, 'Other records still point here. Nothing was deleted.');
      }
      toastSuccess(isBulk ? 'All selected items are deleted successfully' : 'Deleted successfully');
      onDone();
      void refreshAll();
    },
  };
}

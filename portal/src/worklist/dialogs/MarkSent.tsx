import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function MarkSent({ study, onClose }: StudyDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title="Mark as Sent?"
      message={`${describeStudy(study)}. Confirm that the report has reached its recipients, and that they know of any withdrawal. This cannot be undone.`}
      onConfirm={() => api.post(`/api/entity/StudyEntity/MarkDistributed/${study.id}`)}
      onClose={onClose}
    />
  );
}

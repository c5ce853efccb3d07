import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function ToggleUrgency({ study, onClose }: StudyDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title={study.urgent ? 'Mark as Routine?' : 'Mark as Urgent?'}
      message={describeStudy(study)}
      onConfirm={() => api.put(`/api/entity/StudyEntity/${study.id}`, { urgent: !study.urgent })}
      onClose={onClose}
    />
  );
}

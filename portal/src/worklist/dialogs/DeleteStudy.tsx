import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function DeleteStudy({ study, onClose }: StudyDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title="Delete Study"
      message={`${describeStudy(study)} will be hidden with its images and reports. A super admin can restore it.`}
      confirmLabel="Delete"
      destructive
      onConfirm={() => api.delete(`/api/entity/StudyEntity/${study.id}`).then(() => toastSuccess('Deleted Study'))}
      onClose={onClose}
    />
  );
}

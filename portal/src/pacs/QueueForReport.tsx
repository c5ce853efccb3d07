import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';

export default function QueueForReport({ study, onClose }: StudyDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title="Add to Reporting Queue"
      message={`${describeStudy(study)}. It was fetched for comparison only, and will now wait for a report.`}
      onConfirm={() => api.put(`/api/entity/StudyEntity/${study.id}`, { comparisonOnly: false })}
      onClose={onClose}
    />
  );
}

import { request } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { download } from '@chordae/ui/client/download.ts';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function CreateSrFile({ study, onClose }: StudyDialogProps): ReactElement {
  const path = `/api/entity/StudyEntity/StructuredReport/${study.id}`;
  return (
    <ConfirmDialog
      title="Create SR File"
      message={`${describeStudy(study)}. Its measurements are saved as a DICOM structured report.`}
      confirmLabel="Download"
      onConfirm={async () => download(await request(path, { method: 'POST' }))}
      onClose={onClose}
    />
  );
}

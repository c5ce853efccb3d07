import { ReportPreview } from '@chordae/ui/documents/ReportPreview.tsx';
import { Modal } from '@mantine/core';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function PreviewReport({ study, onClose }: StudyDialogProps): ReactElement {
  return (
    <Modal
      opened
      title={`Preview Report · ${describeStudy(study)}`}
      size="max(50%, 680px)"
      styles={{
        content: { display: 'flex', flexDirection: 'column', height: '80vh' },
        body: { flex: 1, minHeight: 0 },
      }}
      onClose={onClose}
    >
      <ReportPreview studyId={study.id} />
    </Modal>
  );
}

import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import type { ReactElement } from 'react';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function SendToBucket({ study, onClose }: StudyDialogProps): ReactElement {
  async function send(): Promise<void> {
    await api.post('/api/entity/StudyEntity/hl7message', { studyId: study.id }).catch((error: unknown) => {
      toastError('HL7 Message Failed', error);
      throw error;
    });
    toastSuccess('Success Sent to HL7 Bucket');
  }
  return (
    <ConfirmDialog
      title="Send to HL7 Bucket?"
      message={`${describeStudy(study)}. The signed report goes to its referrer and copies, by the site’s HL7 provider.`}
      onConfirm={send}
      onClose={onClose}
    />
  );
}

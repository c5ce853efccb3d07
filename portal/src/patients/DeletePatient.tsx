import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import type { ReactElement } from 'react';
import { describePatient } from '../worklist/describe-study.ts';
import type { PatientDialogProps } from './patient-actions.ts';

export default function DeletePatient({ patient, onClose }: PatientDialogProps): ReactElement {
  return (
    <ConfirmDialog
      title="Delete Patient"
      message={`All of the studies of ${describePatient(patient)} are also deleted. A super admin can restore them.`}
      confirmLabel="Delete"
      destructive
      onConfirm={() =>
        api.delete(`/api/entity/PatientEntity/${patient.id}`).then(() => toastSuccess('Deleted Patient'))
      }
      onClose={onClose}
    />
  );
}

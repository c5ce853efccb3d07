import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Stack } from '@mantine/core';
import { IconArrowsExchange } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { describePatient } from '../worklist/describe-study.ts';
import type { PatientDialogProps, PatientRow } from './patient-actions.ts';
import { PatientComparison } from './PatientComparison.tsx';
import { PatientPicker } from './PatientPicker.tsx';

const TITLE = 'Merge with Duplicate';

export default function MergePatients({ patient, onClose }: PatientDialogProps): ReactElement {
  const [pair, setPair] = useState<[PatientRow, PatientRow]>();
  if (!pair) {
    return (
      <PatientPicker
        title={TITLE}
        about={`Choose the other record of ${describePatient(patient)}.`}
        besides={patient}
        startWith={patient.lastName ?? patient.name}
        onChoose={(other) => setPair([patient, other])}
        onClose={onClose}
      />
    );
  }
  const [survivor, duplicate] = pair;
  return (
    <ConfirmDialog
      title={TITLE}
      message={
        <Stack gap="xs" align="start">
          <PatientComparison headings={['Stays', 'Duplicate']} patients={pair} />
          <Button
            variant="default"
            leftSection={<IconArrowsExchange size={15} />}
            onClick={() => setPair([duplicate, survivor])}
          >
            Keep the other record
          </Button>
          <div>
            Every study of {duplicate.patientId} moves to {survivor.patientId}, as will images that arrive under{' '}
            {duplicate.patientId} later. Their signed reports are flagged for amendment.
          </div>
        </Stack>
      }
      confirmLabel="Merge"
      destructive
      onConfirm={async () => {
        await api.post('/api/entity/PatientEntity/MergePatients', {
          duplicateId: duplicate.id,
          survivorId: survivor.id,
        });
        toastSuccess('Patients Merged');
      }}
      onClose={onClose}
    />
  );
}

import type { PatientRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { ConfirmDialog } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Checkbox, Stack } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { PatientComparison } from '../../patients/PatientComparison.tsx';
import { PatientPicker } from '../../patients/PatientPicker.tsx';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function MoveStudy({ study, onClose }: StudyDialogProps): ReactElement {
  const [to, choose] = useState<PatientRecord>();
  const [keepAccessionNumber, keep] = useState(false);
  const title = 'Move to Another Patient';
  if (!to)
    return (
      <PatientPicker
        title={title}
        about={describeStudy(study)}
        besides={study.patient}
        onChoose={choose}
        onClose={onClose}
      />
    );
  return (
    <ConfirmDialog
      title={title}
      message={
        <Stack gap="xs">
          <div>{describeStudy(study)}</div>
          <PatientComparison headings={['From', 'To']} patients={[study.patient, to]} />
          <div>
            Its images, measurements and reports go with it, and its share links are revoked.
            {study.reportingDoctorId &&
              ' The signed report is flagged for amendment, since it names the earlier patient, and any message still waiting is stopped.'}
          </div>
          {study.accessionNumber && (
            <Checkbox
              label={`Keep accession number ${study.accessionNumber}`}
              description="Only if it was issued for the right patient, since a receiver may file the report by it."
              checked={keepAccessionNumber}
              onChange={({ target }) => keep(target.checked)}
            />
          )}
        </Stack>
      }
      confirmLabel="Move Study"
      destructive
      onConfirm={async () => {
        await api.post('/api/entity/StudyEntity/MoveStudy', {
          studyId: study.id,
          patientId: to.id,
          keepAccessionNumber,
        });
        toastSuccess('Study Moved');
      }}
      onClose={onClose}
    />
  );
}

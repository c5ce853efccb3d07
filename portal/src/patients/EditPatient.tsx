import { parseDate } from '@chordae/domain/dates.ts';
import { api } from '@chordae/ui/client/api.ts';
import { changedValues, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Modal, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import type { PatientDialogProps } from './patient-actions.ts';
import { PatientFields, patientValues } from './PatientFields.tsx';
import type { Values } from './ReferrerFields.tsx';

const TITLE = 'Update Patient Details';

export default function EditPatient({ patient, onClose }: PatientDialogProps): ReactElement {
  const stored = patientValues(patient);
  const form = useApiForm<Values>({ defaultValues: stored });

  async function save(values: Values): Promise<void> {
    const { dob, ...changed } = changedValues(values, stored);
    const { firstName, middleName, lastName } = values;
    const isRenamed = Object.keys(changed).some((name) => name.endsWith('Name'));
    await api.put(`/api/entity/PatientEntity/${patient.id}`, {
      ...changed,
      ...(isRenamed && { firstName, middleName, lastName }),
      dob: dob && parseDate(dob),
    });
    toastSuccess('Patient is updated');
    onClose();
  }

  if (!patient.actions.includes('update')) {
    return (
      <Modal opened title={TITLE} onClose={onClose}>
        <Text size="xs">You don't have access to edit patient details.</Text>
      </Modal>
    );
  }
  return (
    <FormDialog
      title={TITLE}
      submitLabel="Save"
      size="lg"
      isBusy={form.isBusy}
      onSubmit={form.submit(save, 'Patient is unable to be updated')}
      onClose={onClose}
    >
      <PatientFields form={form} mayLackFirstName={!patient.firstName}>
        <TextInput label="Middle Name" maxLength={100} {...form.field('middleName')} />
      </PatientFields>
      <Text size="xs" c="dimmed">
        A signed report keeps the details that it was signed with. Another ID, birth date, gender or wholly different
        name flags it for amendment.
      </Text>
    </FormDialog>
  );
}

import { WAYS_OF_TELLING } from '@chordae/domain/entities/critical-findings.ts';
import { NativeSelect, Text, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { api } from '../client/api.ts';
import { required, useApiForm } from '../forms/form.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { toastSuccess } from '../feedback/toast.ts';
import { CRITICAL_FINDINGS, type Finding } from './critical-findings.ts';

interface Props {
  finding: Finding;
  patientName: string;
  onClose: () => void;
}

export function TellingDialog({ finding, patientName, onClose }: Props): ReactElement {
  const form = useApiForm({ defaultValues: { toldWhom: '', toldHow: 'PHONE' } });
  const record = form.submit(async (values) => {
    await api.post(`${CRITICAL_FINDINGS}/${finding.id}/told`, values);
    toastSuccess('Recorded');
    onClose();
  });
  return (
    <FormDialog
      title="Record who was told"
      submitLabel="Record"
      isBusy={form.isBusy}
      onSubmit={record}
      onClose={onClose}
    >
      <Text size="xs">
        <b>{patientName}</b>: {finding.finding}
      </Text>
      <TextInput
        data-autofocus
        label="Who was told"
        placeholder="Name and role"
        maxLength={255}
        {...form.field('toldWhom', required('Name the person who was told'))}
      />
      <NativeSelect
        label="How"
        data={Object.entries(WAYS_OF_TELLING).map(([value, label]) => ({ value, label }))}
        {...form.field('toldHow')}
      />
    </FormDialog>
  );
}

import { api } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Secret } from '@chordae/ui/forms/Secret.tsx';
import { Checkbox, Code, Modal, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { optionsOf, refreshAnswers } from '../shell/administration.ts';

const LIFETIMES = { 1: 'In a day', 30: 'In 30 days', 90: 'In 90 days', 365: 'In a year', never: 'Never' };

export function NewTokenDialog({ path, onClose }: { path: string; onClose: () => void }): ReactElement {
  const [made, setMade] = useState<{ name: string; token: string }>();
  const form = useApiForm({ defaultValues: { name: '', days: '365', mayUpload: false } });
  const create = form.submit(async (values) => {
    setMade(await api.post(`${path}/tokens`, { ...values, days: Number(values.days) || undefined }));
    await refreshAnswers();
  });
  if (made) {
    return (
      <Modal opened size="lg" title={`Token for ${made.name}`} closeOnClickOutside={false} onClose={onClose}>
        <Stack gap="xs">
          <Text size="xs">Put it into the program now. It is not shown again.</Text>
          <Secret label="Token" value={made.token} />
          <Text size="xs" c="dimmed">
            The program sends it as <Code>Authorization: Bearer</Code> to <Code>{location.origin}/dicom-web</Code> or{' '}
            <Code>{location.origin}/fhir</Code>.
          </Text>
        </Stack>
      </Modal>
    );
  }
  return (
    <FormDialog title="New API Token" submitLabel="Create" isBusy={form.isBusy} onSubmit={create} onClose={onClose}>
      <Text size="xs">Whoever has it can read all of this site’s images and signed reports.</Text>
      <TextInput
        label="Name"
        description="The audit trail shows it beside all that the token reads."
        withAsterisk
        data-autofocus
        maxLength={80}
        {...form.field('name', required('Name the program that will use it'))}
      />
      <NativeSelect label="Expires" data={optionsOf(LIFETIMES)} {...form.field('days')} />
      <Checkbox label="It may also upload images" {...form.field('mayUpload')} />
    </FormDialog>
  );
}

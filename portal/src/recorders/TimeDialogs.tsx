import type { HandoutRecord } from '@chordae/domain/recorders/recorders.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import { announce } from './refresh.ts';
import { fromField, TimeField, toField } from './TimeField.tsx';

interface Props {
  handout: HandoutRecord;
  onClose: () => void;
}

export function TakeBackDialog({ handout, onClose, onTaken }: Props & { onTaken: () => void }): ReactElement {
  const { timeZone } = handout.study.patient.site;
  const [now] = useState(() => toField(new Date().toISOString(), timeZone));
  const form = useApiForm({ defaultValues: { returnedAt: now } });
  const takeBack = form.submit(async ({ returnedAt }) => {
    await api.post(
      `/api/entity/HandoutEntity/${handout.id}/takeBack`,
      returnedAt === now ? {} : { returnedAt: fromField(returnedAt, timeZone) },
    );
    await announce(`${handout.assetIdentity} taken back`);
    onTaken();
  });
  return (
    <FormDialog
      title={`Take back ${handout.assetIdentity}`}
      submitLabel="Take back"
      isBusy={form.isBusy}
      onSubmit={takeBack}
      onClose={onClose}
    >
      <Text size="xs">{describeStudy(handout.study)}</Text>
      <TimeField control={form.control} name="returnedAt" label="Returned" />
    </FormDialog>
  );
}

export function DueDialog({ handout, onClose }: Props): ReactElement {
  const { timeZone } = handout.study.patient.site;
  const form = useApiForm({ defaultValues: { dueAt: toField(handout.dueAt, timeZone) } });
  const save = form.submit(async ({ dueAt }) => {
    await api.put(`/api/entity/HandoutEntity/${handout.id}`, { dueAt: fromField(dueAt, timeZone) });
    await announce('Due time changed');
    onClose();
  });
  return (
    <FormDialog
      title={`When is ${handout.assetIdentity} due back?`}
      submitLabel="Save"
      isBusy={form.isBusy}
      onSubmit={save}
      onClose={onClose}
    >
      <Text size="xs">{describeStudy(handout.study)}</Text>
      <TimeField control={form.control} name="dueAt" label="Due back" />
    </FormDialog>
  );
}

import { DAYS_WORN, type RecorderRecord } from '@chordae/domain/recorders/recorders.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { isDay } from '@chordae/ui/forms/DayInput.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { Group } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { announce } from './refresh.ts';
import { fromField, TimeField, toField } from './TimeField.tsx';
import { StudyChoice } from './StudyChoice.tsx';

export function HandOutDialog({ recorder, onClose }: { recorder: RecorderRecord; onClose: () => void }): ReactElement {
  const { timeZone } = useSignedInUser().sites.find(({ id }) => id === recorder.siteId)!;
  const [study, setStudy] = useState<StudyRecord | null>(null);
  const [now] = useState(() => toField(new Date().toISOString(), timeZone));
  const form = useApiForm({ defaultValues: { studyId: '', handedOutAt: now, dueAt: '' } });
  form.register('studyId', required('Choose the patient’s study'));

  function suggestDue(studyType = study?.studyType): void {
    const from = form.getValues('handedOutAt');
    if (!studyType || !isDay(from) || form.getFieldState('dueAt').isTouched) return;
    form.setValue('dueAt', toField(fromField(from, timeZone, DAYS_WORN[studyType]), timeZone), {
      shouldValidate: true,
    });
  }

  function choose(chosen: StudyRecord | null): void {
    setStudy(chosen);
    form.setValue('studyId', chosen?.id ?? '', { shouldValidate: true });
    suggestDue(chosen?.studyType);
  }

  const handOut = form.submit(async ({ studyId, handedOutAt, dueAt }) => {
    await api.post(`/api/entity/AssetEntity/${recorder.id}/handOut`, {
      studyId,
      // The field drops the seconds, which could put it before a return in the same minute.
      handedOutAt: handedOutAt === now ? undefined : fromField(handedOutAt, timeZone),
      dueAt: fromField(dueAt, timeZone),
    });
    await announce(`${recorder.assetIdentity} handed out`);
    onClose();
  });
  return (
    <FormDialog
      title={`Hand out ${recorder.assetIdentity}`}
      submitLabel="Hand out"
      isBusy={form.isBusy}
      onSubmit={handOut}
      onClose={onClose}
    >
      <StudyChoice
        siteId={recorder.siteId!}
        isFor={({ reportingDoctorId, procedureStatus }) =>
          !reportingDoctorId && procedureStatus !== 'DEVICE_ON_PATIENT'
        }
        chosen={study}
        onChoose={choose}
        error={form.formState.errors.studyId?.message}
      />
      <Group grow align="start" gap="xs">
        <TimeField control={form.control} name="handedOutAt" label="Handed out" onChange={() => suggestDue()} />
        <TimeField control={form.control} name="dueAt" label="Due back" />
      </Group>
    </FormDialog>
  );
}

import { counted } from '@chordae/domain/counts.ts';
import { AGREEMENTS, type HeldCase, type LikelyMatch, type Reconciled } from '@chordae/domain/reconciliation.ts';
import { api } from '@chordae/ui/client/api.ts';
import { DayInput, isDay } from '@chordae/ui/forms/DayInput.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Group, Radio, Select, SimpleGrid, Stack, TextInput, Title } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { FormEvent, ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { describePatient, PatientSelect, type PatientChoice } from '../patients/PatientSelect.tsx';
import { siteOptions } from '../shell/administration.ts';

interface Props {
  held: HeldCase;
  matches: LikelyMatch[];
  onClose: () => void;
}

function describeOutcome({ filed, repeats, held }: Reconciled): string {
  const parts = [
    filed > 0 && `${counted(filed, 'file')} filed.`,
    repeats > 0 &&
      `The study already had the ${repeats === 1 ? 'picture' : 'pictures'} of ${counted(repeats, 'file')}.`,
    held > 0 && `${counted(held, 'file')} still held, for another reason.`,
  ];
  return parts.filter(Boolean).join(' ');
}

/** Nothing is chosen beforehand: images are never attached by guess. */
export function ResolveForm({ held, matches, onClose }: Props): ReactElement {
  const { sites } = useSignedInUser();
  const path = `/api/entity/ArrivalEntity/${held.id}`;
  const isIdTaken = matches.some(({ agrees }) => agrees.includes('patientId')) && held.siteId !== null;
  const [form, set] = useSetState({
    /** A match's patient, or one of the other ways out. */
    choice: '',
    siteId: held.siteId,
    other: null as PatientChoice | null,
    correctPatient: false,
    moveStudy: false,
    patientId: isIdTaken ? '' : (held.sentPatientId ?? ''),
    firstName: held.sentName?.firstName ?? '',
    lastName: held.sentName?.lastName ?? '',
    dob: held.dob ?? '',
    reason: '',
  });
  const { choice, siteId, other, correctPatient, moveStudy, patientId, firstName, lastName, dob, reason } = form;
  const match = matches.find(({ patient }) => patient.id === choice);
  const patientKey = match?.patient.id ?? (choice === 'OTHER' ? other?.id : undefined);
  const owner = matches.find(({ agrees }) => agrees.includes('study'))?.patient;
  const offersMove = owner && (choice === 'NEW_PATIENT' || (patientKey && patientKey !== owner.id));
  const offersCorrection = match?.agrees.includes('patientId') && /^(NAME|BIRTH_DATE)_DIFFERS$/.test(held.reason);
  const needsSite = !held.siteId && ['ACCEPT', 'OTHER', 'NEW_PATIENT'].includes(choice);

  const filing = useTask<void, Reconciled>({
    start: () =>
      api.post(`${path}/resolve`, {
        action: patientKey ? 'ATTACH' : choice,
        siteId: siteId ?? undefined,
        patientKey,
        correctPatient: Boolean(offersCorrection && correctPatient),
        moveStudy: Boolean(offersMove && moveStudy),
        ...(choice === 'NEW_PATIENT' && { newPatient: { patientId, firstName, lastName, dob: dob || undefined } }),
      }),
    done: describeOutcome,
    failed: 'The images were not filed.',
    background: 'The images are being filed in the background.',
    onDone: onClose,
  });
  const dismissing = useMutation({
    mutationFn: () => api.post(`${path}/dismiss`, { reason }),
    onSuccess: () => (toastSuccess('Set aside'), onClose()),
    onError: (error) => toastError('Not set aside', error),
  });
  const isComplete =
    { ACCEPT: siteId, NEW_PATIENT: siteId && patientId && lastName && (!dob || isDay(dob)), DISMISS: reason }[choice] ??
    patientKey;

  function submit(event: FormEvent): void {
    event.preventDefault();
    if (isComplete) (choice === 'DISMISS' ? dismissing.mutate : filing.start)();
  }
  const input = (name: 'patientId' | 'firstName' | 'lastName' | 'reason'): object => ({
    value: form[name],
    onChange: (event: FormEvent<HTMLInputElement>) => set({ [name]: event.currentTarget.value }),
  });

  return (
    <Stack component="form" gap="sm" h="100%" onSubmit={submit}>
      <Title order={4}>{matches.length > 0 ? 'Likely matches' : 'No likely match'}</Title>
      <Radio.Group aria-label="Whose images" value={choice} onChange={(chosen) => set({ choice: chosen })}>
        <Stack gap={10}>
          {matches.map(({ patient, agrees }) => (
            <Radio
              key={patient.id}
              value={patient.id}
              label={describePatient(patient)}
              description={[
                agrees.map((key) => AGREEMENTS[key]).join(', ') || 'similar',
                !held.siteId && sites.find(({ id }) => id === patient.siteId)?.siteName,
              ]
                .filter(Boolean)
                .join(' · ')}
            />
          ))}
          {/^(UNKNOWN_CALLED_AE|UNLISTED_SENDER)$/.test(held.reason) && held.sopInstanceUid && (
            <Radio value="ACCEPT" label="Accept them as they were sent" />
          )}
          {held.sopInstanceUid && <Radio value="OTHER" label="Another patient" />}
          {held.sopInstanceUid && <Radio value="NEW_PATIENT" label="A new patient" />}
          {!held.dismissal && <Radio value="DISMISS" label="Not wanted: set them aside" />}
        </Stack>
      </Radio.Group>
      {needsSite && (
        <Select
          label="Site"
          searchable
          data={siteOptions(sites)}
          value={siteId}
          onChange={(id) => set({ siteId: id, other: null })}
        />
      )}
      {choice === 'OTHER' && siteId && (
        <PatientSelect label="Patient" siteId={siteId} value={other} onChange={(chosen) => set({ other: chosen })} />
      )}
      {choice === 'NEW_PATIENT' && (
        <SimpleGrid cols={2} spacing="xs" verticalSpacing={6}>
          <TextInput label="First Name" {...input('firstName')} />
          <TextInput label="Last Name" withAsterisk {...input('lastName')} />
          <TextInput label="Patient ID" withAsterisk maxLength={64} {...input('patientId')} />
          <DayInput label="Date of Birth" value={dob} onChange={(day) => set({ dob: day })} />
        </SimpleGrid>
      )}
      {choice === 'DISMISS' && (
        <TextInput
          label="Reason"
          description="The files are kept, and can still be filed."
          withAsterisk
          maxLength={255}
          {...input('reason')}
        />
      )}
      {offersCorrection && (
        <Checkbox
          label="Our record is wrong: give it the name and birth date as sent"
          checked={correctPatient}
          onChange={({ currentTarget }) => set({ correctPatient: currentTarget.checked })}
        />
      )}
      {offersMove && (
        <Checkbox
          label={`Also move the study that is now under ${describePatient(owner)}`}
          description="Tick this if the cart sent the same study again with a corrected id. Otherwise these files become a study of their own."
          checked={moveStudy}
          onChange={({ currentTarget }) => set({ moveStudy: currentTarget.checked })}
        />
      )}
      {filing.isRunning && <TaskProgress label="Filing…" done={filing.done} total={filing.total} />}
      <Group justify="flex-end" gap={8} mt="auto">
        <Button variant="default" onClick={onClose}>
          {filing.isRunning ? 'Close' : 'Cancel'}
        </Button>
        <Button type="submit" disabled={!isComplete} loading={filing.isRunning || dismissing.isPending}>
          {choice === 'DISMISS' ? 'Set aside' : `File ${counted(held.fileCount, 'file')}`}
        </Button>
      </Group>
    </Stack>
  );
}

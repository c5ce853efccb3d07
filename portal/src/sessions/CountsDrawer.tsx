import { Session } from '@chordae/domain/entities/sessions.ts';
import {
  COUNT_FIELDS,
  NO_SUPERVISOR,
  NO_TESTS,
  NO_WORKLIST,
  SESSION_PERIODS,
  type CountField,
  type SessionContext,
} from '@chordae/domain/sessions.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { DayField } from '@chordae/ui/forms/DayField.tsx';
import { isDay } from '@chordae/ui/forms/DayInput.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Group, Input, NativeSelect, Radio, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { ADMINISTRATION, refreshAnswers } from '../shell/administration.ts';
import { SESSIONS, siteNameOf, type SessionRecord } from './sessions.ts';
import { Suggestion } from './Suggestion.tsx';
import { WorklistField } from './WorklistField.tsx';

type Values = Record<CountField, number> & Record<'sessionDate' | 'supervisorId' | 'reportsComplete' | 'notes', string>;

const MOST = Session.fields.countEchos.maximum ?? Infinity;
const COUNT_RULES = {
  setValueAs: Number,
  validate: (count: unknown) =>
    (Number.isInteger(count) && Number(count) >= 0 && Number(count) <= MOST) || `A whole number from 0 to ${MOST}`,
};

/** Ends a session, or corrects one that has ended. */
export function CountsDrawer({
  session,
  onClose,
}: {
  session: SessionRecord;
  onClose: (isSaved: boolean) => void;
}): ReactElement {
  const path = `${SESSIONS}/${session.id}`;
  const [ask, dialog] = useConfirm();
  const form = useApiForm<Values>({
    defaultValues: {
      ...Object.fromEntries(COUNT_FIELDS.map((name) => [name, session[name]])),
      sessionDate: session.sessionDate,
      supervisorId: session.supervisorId ?? '',
      reportsComplete: session.reportsComplete ? 'Yes' : 'No',
      notes: session.notes ?? '',
    },
  });
  const values = form.watch();
  const sessionDate = isDay(values.sessionDate) ? values.sessionDate : undefined;
  const { data: context, isError } = useQuery({
    queryKey: [ADMINISTRATION, path, 'context', sessionDate],
    queryFn: () => api.get<SessionContext>(`${path}/context`, { sessionDate }),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });
  const [showsAll, setShowsAll] = useState(false);
  // A count that is in use stays in view, whatever the services are now.
  const counts = COUNT_FIELDS.filter(
    (name) =>
      showsAll ||
      isError ||
      context?.offered.includes(name) ||
      session[name] > 0 ||
      context?.suggested[name] ||
      values[name] > 0,
  );
  const { isSubmitted } = form.formState;
  const lacksTests = session.sessionType === 'SCANNING' && !COUNT_FIELDS.some((name) => values[name] > 0);
  const lacksWorklist = session.open && session.imageWorklist.length === 0;

  async function save({ reportsComplete, ...given }: Values): Promise<void> {
    await api.put(path, { ...given, reportsComplete: reportsComplete === 'Yes', allComplete: true });
    toastSuccess(session.allComplete ? 'Session Updated' : 'Session Closed');
    onClose(true);
    await refreshAnswers();
  }
  async function submit(given: Values): Promise<void> {
    if (lacksTests || lacksWorklist) return;
    if (given.reportsComplete === 'Yes' || session.allComplete) return save(given);
    ask({
      title: 'Not all reports are complete',
      message: 'Close the session all the same? You can mark them complete later.',
      onConfirm: () => save(given),
    });
  }

  return (
    <>
      <FormDialog
        asDrawer
        title={session.allComplete ? 'Edit session' : 'Close session'}
        submitLabel={session.allComplete ? 'Save' : 'End Session'}
        isBusy={form.isBusy}
        onSubmit={form.submit(submit)}
        onClose={() => onClose(false)}
      >
        <Group grow align="end">
          <DayField label="Date" form={form} name="sessionDate" whenEmpty="Date is required" data-autofocus />
          <Text size="xs" c="dimmed" pb={6}>
            {siteNameOf(useSignedInUser(), session)} · {SESSION_PERIODS[session.sessionPeriod]}
          </Text>
        </Group>
        {context && (
          <Suggestion
            context={context}
            onUse={() => COUNT_FIELDS.forEach((name) => form.setValue(name, context.suggested[name] ?? 0))}
          />
        )}
        <SimpleGrid cols={2} verticalSpacing={4}>
          {counts.map((name) => (
            <TextInput
              key={name}
              label={Session.fields[name].label}
              type="number"
              min={0}
              max={MOST}
              {...form.field(name, COUNT_RULES)}
            />
          ))}
        </SimpleGrid>
        {context && counts.length < COUNT_FIELDS.length && (
          <Anchor component="button" type="button" size="xs" ta="left" onClick={() => setShowsAll(true)}>
            Show the tests outside this site’s services and your scan types
          </Anchor>
        )}
        {isSubmitted && lacksTests && (
          <Input.Error size="sm" role="alert">
            {NO_TESTS}
          </Input.Error>
        )}
        {context?.isTrainee && session.siteId && (
          <NativeSelect
            label="Supervisor"
            data={[
              { value: '', label: 'Choose…' },
              ...context.supervisors.map(({ id, name }) => ({ value: id, label: name })),
            ]}
            {...form.field('supervisorId', required(NO_SUPERVISOR))}
          />
        )}
        <WorklistField session={session} error={isSubmitted && lacksWorklist ? NO_WORKLIST : undefined} />
        <Group role="radiogroup" aria-label="Reports complete">
          <Text size="xs" fw={500}>
            Reports complete
          </Text>
          {['Yes', 'No'].map((answer) => (
            <Radio key={answer} label={answer} value={answer} {...form.register('reportsComplete')} />
          ))}
        </Group>
        <Textarea label="Notes" rows={2} {...form.field('notes')} />
      </FormDialog>
      {dialog}
    </>
  );
}

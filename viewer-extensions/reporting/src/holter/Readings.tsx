import { formatDate } from '@chordae/domain/dates.ts';
import {
  isAsleep,
  isPossible,
  isUsed,
  printedPressure,
  USUAL_SLEEP,
  type Ambulatory,
  type ImportedReadings,
} from '@chordae/domain/holter/ambulatory.ts';
import { isAdult } from '@chordae/domain/measurements/subject.ts';
import { explain, postFile } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { DropZone } from '@chordae/ui/forms/DropZone.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { studyPath } from '../session/queries.ts';
import classes from './Holter.module.css';
import { PressureChart } from './PressureChart.tsx';

type Change = (changes: Partial<Ambulatory>) => void;

function Import(): ReactElement {
  const session = useSession();
  const { id, patient } = useOpenStudy();
  const [ask, question] = useConfirm();
  function take({ readings, failed }: ImportedReadings): void {
    session.edit((content) => ({ ...content, ambulatory: { ...USUAL_SLEEP, readings, failed } }));
    toastSuccess(`${readings.length} readings imported`, 'Check the sleep times against the diary.');
    void session.autosave();
  }
  const read = useMutation({
    mutationFn: (file: File) => postFile<ImportedReadings>(`${studyPath(id)}/ambulatoryReadings`, file),
    onSuccess(imported) {
      if ((imported.patientId ?? patient.patientId).toLowerCase() === patient.patientId.toLowerCase())
        return take(imported);
      const message = `The file is for patient ID ${imported.patientId}, and this patient’s is ${patient.patientId}. Import it anyway?`;
      ask({ title: 'Another patient ID', message, destructive: true, onConfirm: () => take(imported) });
    },
  });
  return (
    <Stack gap={4} py={6}>
      <DropZone
        label="Recorder’s CSV"
        accept=".csv,.txt,.tsv"
        disabled={read.isPending}
        onFiles={([file]) => file && read.mutate(file)}
      >
        {read.isPending ? 'Reading the file…' : 'Import readings: drop the recorder’s CSV here, or click to choose'}
      </DropZone>
      {read.error && (
        <Text size="xs" c="var(--bad)" role="alert">
          {explain(read.error)}
        </Text>
      )}
      {question}
    </Stack>
  );
}

/** Typed on the 24-hour clock, as it is shown everywhere. A browser's own time field would follow the computer's region. */
function Clock({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange?: (clock: string) => void;
}): ReactElement {
  const [problem, setProblem] = useState<string>();
  function commit(typed: string): void {
    const [, hours, minutes = '00'] = /^([01]?\d|2[0-3])[:.]?([0-5]\d)?$/.exec(typed.trim()) ?? [];
    const clock = hours && `${hours.padStart(2, '0')}:${minutes}`;
    setProblem(clock ? undefined : 'Such as 22:30');
    if (clock && clock !== value) onChange?.(clock);
  }
  return (
    <TextInput
      key={value}
      label={label}
      w={96}
      defaultValue={value}
      readOnly={!onChange}
      error={problem}
      onBlur={({ currentTarget }) => commit(currentTarget.value)}
      onKeyDown={({ key, currentTarget }) => key === 'Enter' && commit(currentTarget.value)}
    />
  );
}

function List({ record, change }: { record: Ambulatory; change?: Change }): ReactElement {
  const { readings } = record;
  const toggle = (at: number): void =>
    change?.({
      readings: readings.map((each, index) => (index === at ? { ...each, excluded: !each.excluded } : each)),
    });
  return (
    <details className={classes.readings}>
      <summary>
        {readings.filter(isUsed).length} of {readings.length} readings used
        {record.failed > 0 && `, and ${record.failed} failed`}
      </summary>
      <table>
        <thead>
          <tr>
            {['Use', 'Time', 'mmHg', 'bpm', 'Period'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {readings.map((reading, index) => {
            const time = `${formatDate(reading.at.slice(0, 10)).slice(0, 5)} ${reading.at.slice(11)}`;
            return (
              <tr key={index} data-unused={!isUsed(reading) || undefined}>
                <td>
                  <input
                    type="checkbox"
                    aria-label={`Use the reading of ${time}`}
                    disabled={!change || !isPossible(reading)}
                    checked={isUsed(reading)}
                    onChange={() => toggle(index)}
                  />
                </td>
                <td>{time}</td>
                <td>{printedPressure(reading)}</td>
                <td>{reading.heartRate}</td>
                <td>{isPossible(reading) ? (isAsleep(reading.at, record) ? 'Asleep' : 'Awake') : 'Not possible'}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </details>
  );
}

/** An ambulatory recording in the editor: its import, its sleep times, and which readings count. */
export function Readings({ brief }: { brief: boolean }): ReactElement | null {
  const { edit } = useSession();
  const editable = useReport((state) => state.editable);
  const record = useReport(({ content }) => content.ambulatory);
  const adult = useReport(({ context }) => isAdult(context.subject));
  const [ask, question] = useConfirm();
  if (!record) return editable ? <Import /> : null;
  const change: Change | undefined = editable
    ? (changes) => edit((content) => ({ ...content, ambulatory: { ...record, ...changes } }))
    : undefined;
  const remove = {
    title: 'Remove the readings',
    message: 'The means and the chart go with them. Another file can then be imported.',
    destructive: true,
    onConfirm: () => edit(({ ambulatory: _removed, ...content }) => content),
  };
  return (
    <Stack gap={6} py={6} px={brief ? 6 : 0}>
      {!brief && <PressureChart record={record} adult={adult} />}
      <Group gap={8} align="flex-start">
        <Clock
          label="Asleep from"
          value={record.asleepFrom}
          onChange={change && ((asleepFrom) => change({ asleepFrom }))}
        />
        <Clock
          label="Awake from"
          value={record.asleepUntil}
          onChange={change && ((asleepUntil) => change({ asleepUntil }))}
        />
        {editable && (
          <Button variant="subtle" color="gray" ml="auto" style={{ alignSelf: 'end' }} onClick={() => ask(remove)}>
            Remove readings
          </Button>
        )}
      </Group>
      <List record={record} change={change} />
      {question}
    </Stack>
  );
}

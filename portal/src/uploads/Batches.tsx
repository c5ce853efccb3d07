import { formatSize } from '@chordae/domain/sizes.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { DayInput } from '@chordae/ui/forms/DayInput.tsx';
import { Checkbox, Stack, Text } from '@mantine/core';
import { sumBy } from 'es-toolkit';
import type { ReactElement } from 'react';
import { mismatchIn, type Batch } from './selection.ts';

interface Props {
  batches: Batch[];
  isTicked: (batch: Batch) => boolean;
  onTick: (batch: Batch, isTicked: boolean) => void;
  births: Record<string, string>;
  onBirth: (batch: Batch, dob: string) => void;
}

const studyOf = ({ preview }: Batch): Extract<Batch['preview'], { kind: 'DICOM' }> | undefined =>
  preview.kind === 'DICOM' ? preview : undefined;

function nameOf(batch: Batch): string {
  const study = studyOf(batch);
  if (!study) return batch.files[0]!.name;
  return study.patient.name ? formatPatientName(study.patient.name) : 'No name';
}

/** The studies that the chosen files hold. */
export function Batches({ batches, isTicked, onTick, births, onBirth }: Props): ReactElement {
  const columns: Column<Batch>[] = [
    {
      label: 'Upload',
      unlabelled: true,
      width: 38,
      cell: (batch) => (
        <Checkbox
          aria-label={`Upload ${nameOf(batch)}`}
          checked={isTicked(batch)}
          onChange={({ currentTarget }) => onTick(batch, currentTarget.checked)}
        />
      ),
    },
    { label: 'Patient Name', cell: nameOf },
    { label: 'Patient Id', width: 130, cell: (batch) => studyOf(batch)?.patient.patientId },
    {
      label: 'D.O.B',
      width: 160,
      cell(batch) {
        const patient = studyOf(batch)?.patient;
        if (!patient?.patientId || patient.dob) return patient?.dob && formatDate(patient.dob);
        return (
          <DayInput
            aria-label={`Date of birth of ${nameOf(batch)}`}
            value={births[batch.id] ?? ''}
            onChange={(day) => onBirth(batch, day)}
          />
        );
      },
    },
    {
      label: 'Study Date',
      width: 104,
      cell: (batch) => studyOf(batch)?.studyDay && formatDate(studyOf(batch)!.studyDay!),
    },
    {
      label: 'Files',
      width: 90,
      cell: (batch) => (studyOf(batch) ? `${batch.files.length} ${studyOf(batch)!.modality}` : 'Zip'),
    },
    { label: 'Size', width: 90, cell: ({ files }) => formatSize(sumBy(files, ({ file }) => file.size)) },
  ];
  const patients = batches.flatMap((batch) => studyOf(batch)?.patient ?? []);
  const mismatch = mismatchIn(batches);
  const notes = [
    mismatch && `${mismatch} Tick the studies that you mean to upload. Each is filed under its own patient.`,
    patients.some(({ patientId }) => !patientId) &&
      'Missing required DICOM tags: PatientID. Those files will wait in Reconciliation.',
    patients.some(({ patientId, dob }) => patientId && !dob) &&
      'The files give no date of birth. Enter it if you know it; otherwise it is asked for before signing.',
  ];
  return (
    <Stack gap={6} mah="30vh">
      {notes.map(
        (note) =>
          note && (
            <Text key={note} size="xs" c="var(--caution)" role="alert">
              {note}
            </Text>
          ),
      )}
      <DataTable label="Studies to upload" columns={columns} items={batches} />
    </Stack>
  );
}

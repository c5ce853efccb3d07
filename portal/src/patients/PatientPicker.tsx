import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { PatientRecord } from '@chordae/domain/worklist/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Button, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedState } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { birthDate } from '../worklist/cells.tsx';

interface Props {
  title: string;
  about: string;
  /** The others of this patient's site are offered. */
  besides: { id: string; siteId: string };
  startWith?: string;
  onChoose: (patient: PatientRecord) => void;
  onClose: () => void;
}

export function PatientPicker({ title, about, besides, startWith = '', onChoose, onClose }: Props): ReactElement {
  const [searchStr, search] = useDebouncedState(startWith, 200);
  const parameters = { searchStr, siteFilter: besides.siteId, pageSize: 50 };
  const { data, error, refetch } = useQuery({
    queryKey: ['patient picker', parameters],
    queryFn: () => api.get<Page<PatientRecord>>('/api/entity/PatientEntity/patient_list', parameters),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const others = data?.data.filter(({ id }) => id !== besides.id);
  const columns: Column<PatientRecord>[] = [
    { label: 'Name', width: '36%', cell: formatPatientName },
    { label: 'Patient Id', cell: ({ patientId }) => patientId },
    { label: 'D.O.B', cell: birthDate },
    { label: 'Gender', width: 70, cell: ({ gender }) => GENDERS[gender] },
    {
      label: 'Choose',
      unlabelled: true,
      width: 80,
      cell: (patient) => (
        <Button size="compact-xs" variant="light" onClick={() => onChoose(patient)}>
          Choose
        </Button>
      ),
    },
  ];
  const state = error ? <ErrorState error={error} onRetry={refetch} /> : !others && <LoadingState />;
  return (
    <Modal opened title={title} size="lg" onClose={onClose}>
      <Stack gap="xs" h={400} fz="xs">
        <Text size="xs">{about}</Text>
        <TextInput
          aria-label="Find the patient"
          placeholder="Name, patient id or birth date"
          data-autofocus
          maxLength={200}
          defaultValue={startWith}
          leftSection={<IconSearch size={15} />}
          onChange={({ target }) => search(target.value)}
        />
        <DataTable
          label="Patients of this site"
          columns={columns}
          items={others ?? []}
          state={state || (others?.length === 0 && <EmptyState title="No other patient of this site matches" />)}
        />
      </Stack>
    </Modal>
  );
}

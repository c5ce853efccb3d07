import { formatDate } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';

export type PatientChoice = Pick<Row<typeof Patient>, 'id' | 'patientId' | 'name' | 'firstName' | 'lastName' | 'dob'>;

export const describePatient = (patient: PatientChoice): string =>
  `${formatPatientName(patient)} (${patient.patientId}) · ${patient.dob ? formatDate(patient.dob) : 'D.O.B unknown'}`;

interface Props {
  label: string;
  siteId: string;
  value: PatientChoice | null;
  onChange: (patient: PatientChoice | null) => void;
  error?: string;
}

/** Searches one site's patients as the list does. */
export function PatientSelect({ label, siteId, value, onChange, error }: Props): ReactElement {
  const [typed, setTyped] = useState('');
  const [searchStr] = useDebouncedValue(value && typed === describePatient(value) ? '' : typed, 200);
  const parameters = { searchStr, siteFilter: siteId, pageSize: 20 };
  const found = useQuery({
    queryKey: ['studies', 'patients', parameters],
    queryFn: () => api.get<Page<PatientChoice>>('/api/entity/PatientEntity/patient_list', parameters),
    placeholderData: keepPreviousData,
  });
  const patients = new Map([...(value ? [value] : []), ...(found.data?.data ?? [])].map((each) => [each.id, each]));
  return (
    <Select
      label={label}
      placeholder="Name, id or date of birth"
      searchable
      filter={({ options }) => options}
      onSearchChange={setTyped}
      onFocus={({ currentTarget }) => currentTarget.select()}
      nothingFoundMessage={found.isFetching ? 'Searching…' : 'No patient matches'}
      data={[...patients.values()].map((each) => ({ value: each.id, label: describePatient(each) }))}
      value={value?.id ?? null}
      onChange={(id) => onChange(patients.get(id ?? '') ?? null)}
      error={found.error ? 'Error loading patients' : error}
    />
  );
}

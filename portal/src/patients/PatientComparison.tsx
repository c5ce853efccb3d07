import { formatDate } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Table } from '@mantine/core';
import type { ReactElement } from 'react';
import type { PatientRow } from './patient-actions.ts';

const FACTS: Record<string, (patient: PatientRow) => string> = {
  Name: formatPatientName,
  'Patient ID': ({ patientId }) => patientId,
  'D.O.B': ({ dob }) => (dob ? formatDate(dob) : 'Unknown'),
  Gender: ({ gender }) => GENDERS[gender],
};

export function PatientComparison(props: {
  headings: [string, string];
  patients: [PatientRow, PatientRow];
}): ReactElement {
  const body = Object.entries(FACTS).map(([label, read]) => {
    const [one, other] = props.patients.map(read);
    return [
      label,
      one,
      other,
      one !== other && label !== 'Patient ID' && (
        <StatusBadge key={label} tone="caution">
          Differs
        </StatusBadge>
      ),
    ];
  });
  return <Table fz="xs" verticalSpacing={4} horizontalSpacing={4} data={{ head: ['', ...props.headings, ''], body }} />;
}

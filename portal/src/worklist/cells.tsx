import { formatDate } from '@chordae/domain/dates.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { Anchor, Button, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';

export const profilePath = ({ id }: { id: string }): string => `/patientprofile/${id}`;

export const quiet = (words: string): ReactNode => (
  <Text component="span" inherit c="dimmed" title={words}>
    {words}
  </Text>
);

export const birthDate = ({ dob }: { dob: string | null }): ReactNode => (dob ? formatDate(dob) : quiet('Unknown'));

export function ViewLink({ to }: { to: string }): ReactElement {
  return (
    <Button component={Link} to={to} size="compact-xs" variant="light" fz={12}>
      View
    </Button>
  );
}

export function PatientLink({ patient }: { patient: Row<typeof Patient> }): ReactElement {
  // A name that also came in ideographs keeps them at its end.
  const native = patient.lastName && /\(.+\)$/.exec(patient.name)?.[0];
  const name = [formatPatientName(patient), native].filter(Boolean).join(' ');
  return (
    <Anchor component={Link} to={profilePath(patient)} inherit c="inherit" fw={600} title={name}>
      <bdi>{name}</bdi>
    </Anchor>
  );
}

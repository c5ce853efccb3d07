import { formatDate, parseDate, todayIn } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { birthDateProblem, NOT_A_DAY, REQUIRED } from '@chordae/domain/patients.ts';
import { required, type Form } from '@chordae/ui/forms/form.ts';
import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { OWN_TIME_ZONE } from '../shell/administration.ts';
import type { PatientRow } from './patient-actions.ts';
import type { Values } from './ReferrerFields.tsx';

export const withChoose = (labels: [string, string][]): { value: string; label: string }[] => [
  { value: '', label: 'Choose…' },
  ...labels.map(([value, label]) => ({ value, label })),
];

/** The patient's identity is there to be checked, so it must not fade. */
export const LEGIBLY_DISABLED = { disabled: true, styles: { input: { color: 'inherit', opacity: 0.85 } } };

export function patientValues(patient?: PatientRow): Values {
  return {
    firstName: patient?.firstName ?? '',
    middleName: patient?.middleName ?? '',
    lastName: patient?.lastName ?? patient?.name ?? '',
    patientId: patient?.patientId ?? '',
    dob: patient?.dob ? formatDate(patient.dob) : '',
    gender: patient?.gender ?? '',
  };
}

function checkBirthDate(typed = ''): string | undefined {
  if (!typed.trim()) return REQUIRED.dob;
  const dob = parseDate(typed);
  const today = todayIn(OWN_TIME_ZONE);
  return dob ? birthDateProblem(dob, today) : NOT_A_DAY;
}

interface Props {
  form: Form<Values>;
  disabled?: true;
  /** Some carts send a name in one piece, and some people have only one. */
  mayLackFirstName?: boolean;
  /** The last field of the first line. */
  children: ReactNode;
}

export function PatientFields({ form, disabled, mayLackFirstName, children }: Props): ReactElement {
  const field = (name: keyof typeof REQUIRED, rules: object = required(REQUIRED[name])): object =>
    disabled
      ? { ...LEGIBLY_DISABLED, defaultValue: form.getValues(name) }
      : { withAsterisk: true, ...form.field(name, rules) };
  return (
    <SimpleGrid cols={3} spacing={8}>
      <TextInput
        label="First Name"
        maxLength={100}
        data-autofocus={!disabled || undefined}
        {...(mayLackFirstName ? form.field('firstName') : field('firstName'))}
      />
      <TextInput label="Last Name" maxLength={100} {...field('lastName')} />
      {children}
      <TextInput label="Patient ID" maxLength={64} {...field('patientId')} />
      <TextInput label="Date of Birth" placeholder="dd/mm/yyyy" {...field('dob', { validate: checkBirthDate })} />
      <NativeSelect label="Gender" data={withChoose(Object.entries(GENDERS))} {...field('gender')} />
    </SimpleGrid>
  );
}

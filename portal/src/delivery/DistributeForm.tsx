import { formatDate } from '@chordae/domain/dates.ts';
import type { Distribution } from '@chordae/domain/delivery.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { CLINICAL_AREAS } from '@chordae/domain/entities/deliveries.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Card, CardColumns } from '@chordae/ui/Card.tsx';
import { DayInput, isDay } from '@chordae/ui/forms/DayInput.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Alert, Button, Checkbox, Group, NativeSelect, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Controller } from 'react-hook-form';
import { Link, useNavigate } from 'react-router';
import { optionsOf } from '../shell/administration.ts';
import { dashboard } from '../worklist/last-place.ts';
import { Addressing } from './Addressing.tsx';
import { AttachedReport } from './AttachedReport.tsx';

function Fixed({ values }: { values: Record<string, string | null> }): ReactNode {
  return Object.entries(values).map(([label, value]) => (
    <TextInput key={label} label={label} value={value ?? ''} variant="filled" readOnly tabIndex={-1} />
  ));
}

interface Props {
  studyId: string;
  siteId: string;
  signed: Distribution;
  /** Shown under the buttons. */
  children: ReactNode;
}

export function DistributeForm({ studyId, siteId, signed, children }: Props): ReactElement {
  const { patient, doctor, obstacle } = signed;
  const navigate = useNavigate();
  const [{ to, cc }, address] = useState({ to: signed.to, cc: signed.cc });
  const form = useApiForm({
    defaultValues: {
      requestDate: signed.observationDate,
      observationDate: signed.observationDate,
      documentTitle: signed.documentTitles[0],
      clinicalArea: signed.clinicalArea,
      fromProviderNo: doctor.providerNumber ?? '',
      correction: signed.correction,
    },
  });
  const send = form.submit(async ({ requestDate, observationDate, ...details }) => {
    if (!to) return;
    const { firstName, surname, dob } = patient;
    const reportDetails = { firstName, surname, dob: dob ?? undefined, requestDate, observationDate };
    await api.post(`/api/entity/StudyEntity/hl7message/${signed.hL7ProviderId}`, {
      studyId,
      to,
      cc,
      ...details,
      reportDetails,
    });
    toastSuccess('HL7 Message Sent', 'The list shows Sent once the receiver has acknowledged it.');
    await navigate(dashboard.address);
  }, 'HL7 Message Failed');

  const dateField = (name: 'requestDate' | 'observationDate', label: string): ReactElement => (
    <Controller
      control={form.control}
      name={name}
      rules={{ validate: (value) => isDay(value) || 'Enter a date such as 31/12/2026' }}
      render={({ field: { value, onChange }, fieldState }) => (
        <DayInput label={label} withAsterisk value={value} onChange={onChange} error={fieldState.error?.message} />
      )}
    />
  );
  const left = (
    <>
      <Card
        title="Patient Details"
        hint="As on the signed report. To change them, correct the patient and amend the report."
      >
        <SimpleGrid cols={3} spacing={8}>
          <Fixed
            values={{
              Surname: patient.surname,
              'First Name': patient.firstName,
              'Middle Name': patient.middleName,
              Gender: GENDERS[patient.gender],
              'Date of Birth': patient.dob && formatDate(patient.dob),
              'Patient Class': 'O (outpatient)',
            }}
          />
        </SimpleGrid>
      </Card>
      <Card title="Document Details">
        <SimpleGrid cols={2} spacing={8}>
          {dateField('requestDate', 'Request Date')}
          {dateField('observationDate', 'Observation Date')}
          <NativeSelect label="Document Title" data={signed.documentTitles} {...form.field('documentTitle')} />
          <NativeSelect label="Clinical Area" data={optionsOf(CLINICAL_AREAS)} {...form.field('clinicalArea')} />
        </SimpleGrid>
      </Card>
      <Card
        title="Reporting Doctor"
        hint={!doctor.providerNumber && 'Could not retrieve provider no. The signed report has none, so enter it here.'}
      >
        <SimpleGrid cols={5} spacing={8}>
          <TextInput
            label="Provider No"
            withAsterisk={!doctor.providerNumber}
            readOnly={Boolean(doctor.providerNumber)}
            variant={doctor.providerNumber ? 'filled' : undefined}
            {...form.field('fromProviderNo', required('Provider No is required'))}
          />
          <Fixed
            values={{
              Prefix: doctor.prefix,
              'First Name': doctor.firstName,
              'Last Name': doctor.lastName,
              Suffix: doctor.suffix,
            }}
          />
        </SimpleGrid>
      </Card>
    </>
  );
  const right = (
    <>
      <Addressing siteId={siteId} to={to} cc={cc} isToMissing={form.formState.isSubmitted && !to} onChange={address} />
      <Card title="Attached Report">
        <AttachedReport studyId={studyId} fileName={signed.fileName} />
        <Checkbox label="Is message a correction of a previous report?" {...form.register('correction')} />
        {obstacle && (
          <Alert color="yellow" p="xs">
            <Text size="xs">{obstacle}</Text>
          </Alert>
        )}
        <Group justify="flex-end" gap={8}>
          <Button component={Link} to={dashboard.address} variant="default">
            Cancel
          </Button>
          <Button disabled={obstacle !== null} loading={form.isBusy} onClick={send}>
            Send
          </Button>
        </Group>
      </Card>
      {children}
    </>
  );
  return <CardColumns left={left} right={right} />;
}

import { formatAge, MONTHS, todayIn } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import type { Patient } from '@chordae/domain/entities/studies.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { lazy, type ReactElement } from 'react';
import { Navigate, useParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { BackButton } from '../shell/BackButton.tsx';
import { ActionsMenu, DialogHost, useOpenDialog } from '../worklist/ActionsMenu.tsx';
import { dashboard } from '../worklist/last-place.ts';
import { PATIENT_ACTIONS } from './patient-actions.ts';
import { ProfileStudies } from './ProfileStudies.tsx';
import { Trends } from './Trends.tsx';

const NewStudy = lazy(() => import('./NewStudy.tsx'));

function born(dob: string, timeZone = 'UTC'): string {
  const [year, month = 1, day] = dob.split('-').map(Number);
  return `${day} ${MONTHS[month - 1]} ${year} (${formatAge(dob, todayIn(timeZone))})`;
}

function Heading({ patient }: { patient: Presented<typeof Patient> }): ReactElement {
  const open = useOpenDialog();
  const site = useSignedInUser().sites.find(({ id }) => id === patient.siteId);
  const facts = {
    'Patient ID': patient.patientId,
    'D.O.B': patient.dob ? born(patient.dob, site?.timeZone) : 'Unknown',
    Gender: GENDERS[patient.gender],
  };
  return (
    <Group gap="lg">
      <BackButton to={dashboard.address} />
      <Title order={2} size="h1" title={patient.name}>
        {formatPatientName(patient)}
      </Title>
      {Object.entries(facts).map(([label, value]) => (
        <Text key={label} size="xs">
          <Text component="span" inherit c="dimmed" mr={4}>
            {label}
          </Text>{' '}
          {value}
        </Text>
      ))}
      <Group gap={8} ml="auto">
        {patient.actions.includes('register') && (
          <Button leftSection={<IconPlus size={15} />} onClick={() => open(NewStudy, { patient })}>
            New Study
          </Button>
        )}
        <ActionsMenu label="More..." actions={PATIENT_ACTIONS} subject={{ patient }} />
      </Group>
    </Group>
  );
}

export default function PatientProfilePage(): ReactElement {
  const { id = '' } = useParams();
  const query = useQuery({
    queryKey: ['studies', 'patient', id],
    queryFn: () => api.get<Presented<typeof Patient>>(`/api/entity/PatientEntity/${encodeURIComponent(id)}`),
    // A patient who was missing may have been restored.
    gcTime: 0,
  });
  if (query.error instanceof ApiError && query.error.status === 404)
    return <Navigate to="/patientdashboard/" replace />;
  return (
    <DialogHost>
      <Loaded query={query}>
        {(patient) => (
          <>
            <Heading patient={patient} />
            <Stack gap={6} flex="none" mah="55%">
              <Title order={2} size="h4" mt={6}>
                All studies
              </Title>
              <ProfileStudies patientId={patient.id} />
            </Stack>
            <Trends patientId={patient.id} />
          </>
        )}
      </Loaded>
    </DialogHost>
  );
}

import { Patient } from '@chordae/domain/entities/studies.ts';
import { Button, Group } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { lazy, useEffect, type ReactElement } from 'react';
import { useLocation, useSearchParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { CriticalBand } from '../critical-findings/CriticalBand.tsx';
import { PatientList } from '../patients/PatientList.tsx';
import { DashboardTabs } from '../shell/DashboardTabs.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import { UploadStudyButton } from '../uploads/UploadStudyButton.tsx';
import { DialogHost, useOpenDialog } from './ActionsMenu.tsx';
import { dashboard } from './last-place.ts';
import { StudyList } from './StudyList.tsx';

const DeletedList = lazy(() => import('../patients/DeletedList.tsx'));
const NewPatient = lazy(() => import('../patients/NewPatient.tsx'));

function PageButtons(): ReactElement {
  const user = useSignedInUser();
  const open = useOpenDialog();
  return (
    <Group gap={8}>
      <UploadStudyButton />
      {sitesWhereMay(user, Patient.rights.register).length > 0 && (
        <Button leftSection={<IconPlus size={15} />} onClick={() => open(NewPatient, {})}>
          New Patient
        </Button>
      )}
    </Group>
  );
}

export default function WorklistPage(): ReactElement {
  const { superAdmin } = useSignedInUser();
  const [address, setAddress] = useSearchParams();
  const { search } = useLocation();
  useEffect(() => {
    dashboard.address = `/patientdashboard${search}`;
  }, [search]);

  // Someone who was not found in one list is often looked for in the other.
  function choose(view: string): void {
    const typed = address.get('search');
    setAddress({ ...(view !== 'studies' && { view }), ...(typed && { search: typed }) }, { replace: true });
  }

  return (
    <DialogHost>
      <CriticalBand />
      <DashboardTabs
        chosen={address.get('view')}
        onChoose={choose}
        beside={<PageButtons />}
        tabs={[
          { key: 'studies', label: 'View by Study', content: <StudyList /> },
          { key: 'patients', label: 'View by Patient', content: <PatientList /> },
          ...(superAdmin ? [{ key: 'deleted', label: 'Deleted', content: <DeletedList /> }] : []),
        ]}
      />
    </DialogHost>
  );
}

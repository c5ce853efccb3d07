import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { GENDERS } from '@chordae/domain/entities/choices.ts';
import { Patient } from '@chordae/domain/entities/studies.ts';
import type { PatientOrder, PatientRecord } from '@chordae/domain/worklist/records.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import { ActionsMenu } from '../worklist/ActionsMenu.tsx';
import { DeleteChosen } from '../worklist/bulk.tsx';
import { birthDate, PatientLink, profilePath, quiet, ViewLink } from '../worklist/cells.tsx';
import { spanOf, useListState, type FilterDefinition } from '../worklist/list-state.ts';
import { ListTable } from '../worklist/ListTable.tsx';
import { ListToolbar } from '../worklist/ListToolbar.tsx';
import { siteFilter, timeZoneOf } from '../worklist/site-filter.ts';
import { PATIENT_ACTIONS } from './patient-actions.ts';

function columnsFor({ sites }: CurrentUser): (Column<PatientRecord> & { orderBy?: PatientOrder })[] {
  const siteOf = ({ siteId }: PatientRecord): CurrentUser['sites'][number] | undefined =>
    sites.find(({ id }) => id === siteId);
  return [
    { label: 'Open', unlabelled: true, width: 62, cell: (patient) => <ViewLink to={profilePath(patient)} /> },
    { label: 'Name', orderBy: 'name', width: '24%', cell: (patient) => <PatientLink patient={patient} /> },
    { label: 'Patient Id', orderBy: 'patientId', cell: ({ patientId }) => patientId },
    // Two sites may use one id for different people.
    ...(sites.length > 1 ? [{ label: 'Site', cell: (patient: PatientRecord) => siteOf(patient)?.siteName }] : []),
    { label: 'D.O.B', orderBy: 'dob', cell: birthDate },
    { label: 'Gender', orderBy: 'gender', cell: ({ gender }) => GENDERS[gender] },
    {
      label: 'Last Examination',
      orderBy: 'lastExamination',
      cell: (patient) =>
        patient.lastExamination
          ? formatDate(localDate(patient.lastExamination, siteOf(patient)?.timeZone ?? 'UTC'))
          : quiet('No Studies'),
    },
    {
      label: 'Previous Studies',
      orderBy: 'studiesCount',
      cell: ({ studiesCount }) => studiesCount || quiet('No Studies'),
    },
    {
      label: 'More',
      unlabelled: true,
      width: 40,
      cell: (patient) => <ActionsMenu label="More..." actions={PATIENT_ACTIONS} subject={{ patient }} />,
    },
  ];
}

export function PatientList(): ReactElement {
  const user = useSignedInUser();
  const definitions: FilterDefinition[] = [
    { name: 'born', label: 'D.O.B' },
    { name: 'seen', label: 'Last Examination' },
    { name: 'gender', label: 'Gender', choices: GENDERS },
    siteFilter(user),
  ];
  const [state, change] = useListState(definitions);
  const { born, seen, gender = [], site } = state.filters;
  const [dobStart, dobEnd] = spanOf(born).map((instant) => instant?.slice(0, 10));
  const [lastExaminationStart, lastExaminationEnd] = spanOf(seen, timeZoneOf(user, state.filters));
  const genders = Object.entries(GENDERS).filter(([key]) => gender.includes(key));
  return (
    <>
      <ListToolbar definitions={definitions} state={state} onChange={change} />
      <ListTable
        label="Patients"
        nouns={['patient', 'patients']}
        path="/api/entity/PatientEntity/patient_list"
        conditions={{
          searchStr: state.search || undefined,
          siteFilter: site,
          dobStart,
          dobEnd,
          lastExaminationStart,
          lastExaminationEnd,
          ...Object.fromEntries(genders.map(([, label]) => [`gender${label}`, true])),
        }}
        columns={columnsFor(user)}
        state={state}
        onChange={change}
        pathOf={profilePath}
        bulkActions={
          sitesWhereMay(user, Patient.rights.delete).length > 0
            ? (chosen) => <DeleteChosen kind="patient" chosen={chosen} />
            : undefined
        }
        whenEmpty={<EmptyState title="No patients yet">A patient appears here with their first study.</EmptyState>}
      />
    </>
  );
}

import { parseDate } from '@chordae/domain/dates.ts';
import { Patient } from '@chordae/domain/entities/studies.ts';
import { NEW_PATIENT_TYPES, REQUIRED } from '@chordae/domain/patients.ts';
import { api } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { NativeSelect } from '@mantine/core';
import type { ReactElement } from 'react';
import { useNavigate } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import type { Closable } from '../worklist/ActionsMenu.tsx';
import { profilePath } from '../worklist/cells.tsx';
import { PatientFields, patientValues, withChoose } from './PatientFields.tsx';
import type { Values } from './ReferrerFields.tsx';
import { NEW_STUDY, studyBody, StudyFields } from './StudyFields.tsx';

const PATH = '/api/entity/PatientEntity';

export default function NewPatient({ onClose }: Closable): ReactElement {
  const sites = sitesWhereMay(useSignedInUser(), Patient.rights.register);
  const navigate = useNavigate();
  const onlySite = sites.length === 1 ? sites[0] : undefined;
  const form = useApiForm<Values>({ defaultValues: { ...patientValues(), ...NEW_STUDY, siteId: onlySite?.id ?? '' } });

  async function create(values: Values): Promise<void> {
    const { patientId = '', siteId, dob = '' } = values;
    const { id } = await api.get<{ id?: string }>(
      `${PATH}/ValidatePatientId/${encodeURIComponent(patientId.trim())}/${siteId}`,
    );
    if (id) {
      toastError('Patient already exists', `${patientId} is this patient’s ID. Check that it is the same person.`);
      return navigate(profilePath({ id }));
    }
    await api.post(`${PATH}/NewPatient`, { ...studyBody(values), dob: parseDate(dob) });
    toastSuccess('Patient Created');
    onClose();
  }

  return (
    <FormDialog
      title="New Patient"
      submitLabel="Create"
      size="lg"
      isBusy={form.isBusy}
      onSubmit={form.submit(create, 'Patient could not be created')}
      onClose={onClose}
    >
      <PatientFields form={form}>
        <NativeSelect
          label="Site"
          withAsterisk
          data={withChoose(sites.map(({ id, siteName }) => [id, siteName]))}
          {...form.field('siteId', { ...required(REQUIRED.siteId), onChange: () => form.setValue('referrerId', '') })}
        />
      </PatientFields>
      <StudyFields form={form} siteId={form.watch('siteId') ?? ''} types={NEW_PATIENT_TYPES} />
    </FormDialog>
  );
}

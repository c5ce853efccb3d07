import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { CART_TYPES } from '@chordae/domain/patients.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import type { PatientDialogProps } from './patient-actions.ts';
import { LEGIBLY_DISABLED, PatientFields, patientValues } from './PatientFields.tsx';
import type { Values } from './ReferrerFields.tsx';
import { NEW_STUDY, studyBody, StudyFields } from './StudyFields.tsx';

export default function NewStudy({ patient, onClose }: PatientDialogProps): ReactElement {
  const { superAdmin, sites } = useSignedInUser();
  const identity = useApiForm<Values>({ defaultValues: patientValues(patient) });
  const form = useApiForm<Values>({ defaultValues: NEW_STUDY });

  async function create(values: Values): Promise<void> {
    await api.post(`/api/entity/PatientEntity/${patient.id}/NewStudy`, studyBody(values));
    toastSuccess('Study Created');
    onClose();
  }

  return (
    <FormDialog
      title="New Study"
      submitLabel="Create"
      size="lg"
      isBusy={form.isBusy}
      onSubmit={form.submit(create, 'Could not create study')}
      onClose={onClose}
    >
      <PatientFields form={identity} disabled>
        <TextInput
          label="Site"
          {...LEGIBLY_DISABLED}
          defaultValue={sites.find(({ id }) => id === patient.siteId)?.siteName}
        />
      </PatientFields>
      <StudyFields
        form={form}
        siteId={patient.siteId}
        types={keysOf(STUDY_TYPES).filter((type) => superAdmin || !CART_TYPES.includes(type))}
      />
    </FormDialog>
  );
}

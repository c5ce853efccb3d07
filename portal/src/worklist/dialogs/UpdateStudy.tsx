import { instantAt, zonedIso } from '@chordae/domain/dates.ts';
import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import { Doctor } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { NOT_A_DAY } from '@chordae/domain/patients.ts';
import { familyOf } from '@chordae/domain/worklist/study-state.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { DayInput, isDay } from '@chordae/ui/forms/DayInput.tsx';
import { changedValues, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { useFollowing } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Modal, NativeSelect, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { Controller } from 'react-hook-form';
import { useOfferedTypes } from '../../patients/offered-types.ts';
import { ReferrerFields, referrerValues, type Values } from '../../patients/ReferrerFields.tsx';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

type Props = StudyDialogProps & { title?: string; asAdmin?: true };

function StudyForm({
  study,
  referrer,
  title = '',
  asAdmin,
  onClose,
}: Props & { referrer?: Row<typeof Doctor> }): ReactElement {
  const { timeZone } = study.patient.site;
  const [stored] = useState<Values>({
    studyDate: zonedIso(study.studyDate, timeZone).slice(0, 16),
    studyType: study.studyType,
    accessionNumber: study.accessionNumber ?? '',
    StudyInstanceUid: study.studyInstanceUID ?? '',
    ...referrerValues(referrer),
  });
  const form = useApiForm<Values>({ defaultValues: stored });
  const { follow, progress } = useFollowing('Study is updating in the background.');

  async function save(values: Values): Promise<void> {
    const changed = changedValues(values, stored);
    const { studyDate, studyType, accessionNumber, StudyInstanceUid } = changed;
    if (StudyInstanceUid !== undefined) {
      await follow(
        api.post('/api/entity/StudyEntity/UpdateStudyInstance', { SourceStudyId: study.id, StudyInstanceUid }),
      );
    }
    await api.put(`/api/entity/StudyEntity/${study.id}`, {
      studyDate: studyDate && instantAt(studyDate.slice(0, 10), studyDate.slice(11), timeZone),
      studyType,
      accessionNumber,
    });
    if (Object.keys(changed).some((name) => name.startsWith('referrer'))) {
      await api.post(`/api/entity/${Doctor.name}`, {
        studyId: study.id,
        doctorType: 'REFERRING',
        prefix: values.referrerPrefix,
        firstName: values.referrerFirstName,
        lastName: values.referrerLastName,
        providerNumber: values.referrerProviderNumber,
        referrerId: values.referrerId,
      });
      toastSuccess('Referring Doctor Saved');
    }
    toastSuccess('Study Saved');
    onClose();
  }

  const onSubmit = form.submit((values) =>
    save(values).catch((error: unknown) => {
      toastError('Study Failed To Save', 'There was an issue saving the study. Please check the study details.');
      throw error;
    }),
  );
  const offered = useOfferedTypes(study.siteId);
  const types = keysOf(STUDY_TYPES).filter(
    (type) => type === study.studyType || (offered.includes(type) && familyOf(type) === familyOf(study.studyType)),
  );
  return (
    <FormDialog title={title} submitLabel="Save" size="lg" isBusy={form.isBusy} onSubmit={onSubmit} onClose={onClose}>
      <Text size="xs">{describeStudy(study)}</Text>
      <SimpleGrid cols={3} spacing={8}>
        <Controller
          control={form.control}
          name="studyDate"
          rules={{ validate: (day) => isDay(day) || (day ? `${NOT_A_DAY} hh:mm` : 'Study Date is required') }}
          render={({ field, fieldState }) => (
            <DayInput
              label="Study Date"
              title={timeZone}
              withTime
              withAsterisk
              data-autofocus
              error={fieldState.error?.message}
              {...field}
            />
          )}
        />
        <NativeSelect
          label="Study Type"
          withAsterisk
          data={types.map((value) => ({ value, label: STUDY_TYPES[value] }))}
          {...form.field('studyType')}
        />
        <TextInput label="Accession Number" maxLength={64} {...form.field('accessionNumber')} />
      </SimpleGrid>
      {asAdmin && <TextInput label="Study Instance UID" maxLength={64} {...form.field('StudyInstanceUid')} />}
      <ReferrerFields form={form} siteId={study.siteId} />
      {form.isBusy && progress.total > 0 && <TaskProgress label="Updating its files…" {...progress} />}
      {study.reportingDoctorId && (
        <Text size="xs" c="var(--caution)">
          The report is signed. Changing the date or the type flags it for amendment.
        </Text>
      )}
    </FormDialog>
  );
}

export default function UpdateStudy({ title = 'Update Study', ...props }: Props): ReactElement {
  const newest = {
    studyId: props.study.id,
    doctorType: 'REFERRING',
    orderBy: 'created',
    descending: true,
    pageSize: 1,
  };
  const referrers = useQuery({
    queryKey: ['study', props.study.id, Doctor.name, 'newest referrer'],
    queryFn: () => api.get<Page<Row<typeof Doctor>>>(`/api/entity/${Doctor.name}`, newest),
    gcTime: 0,
  });
  if (referrers.data) return <StudyForm {...props} title={title} referrer={referrers.data.data[0]} />;
  return (
    <Modal opened title={title} size="lg" onClose={props.onClose}>
      <Loaded query={referrers}>{() => null}</Loaded>
    </Modal>
  );
}

export function UpdateStudyAsAdmin(props: StudyDialogProps): ReactElement {
  return <UpdateStudy {...props} title="Update Study (Admin)" asAdmin />;
}

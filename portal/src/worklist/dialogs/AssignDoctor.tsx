import { counted } from '@chordae/domain/counts.ts';
import { UNASSIGNED } from '@chordae/domain/worklist/records.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { useReportingDoctors } from '@chordae/ui/study/reporting-doctors.ts';
import { NativeSelect, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { BulkProps } from '../bulk.tsx';
import { describeStudy } from '../describe-study.ts';
import type { StudyDialogProps } from '../study-actions.ts';

export default function AssignDoctor(props: StudyDialogProps | BulkProps): ReactElement {
  const { study, ids, onDone } = { study: undefined, ids: [], onDone: undefined, ...props };
  const doctors = useReportingDoctors();
  const form = useApiForm({ defaultValues: { assignedDoctorId: '' } });
  const studies = counted(ids.length, 'study');
  const offered = (doctors.data ?? []).filter(({ siteIds }) => !study || siteIds.includes(study.siteId));

  async function assign({ assignedDoctorId }: { assignedDoctorId: string }): Promise<void> {
    await api.post('/api/entity/StudyEntity/AssignDoctor', {
      ids: study ? [study.id] : ids,
      assignedDoctorId: assignedDoctorId === UNASSIGNED ? null : assignedDoctorId,
    });
    toastSuccess(study ? 'Study Saved' : `Saved ${studies}`);
    onDone?.();
    props.onClose();
  }

  return (
    <FormDialog
      title="Assign Doctor"
      submitLabel="Assign"
      isBusy={form.isBusy}
      onSubmit={form.submit(assign)}
      onClose={props.onClose}
    >
      <Text size="xs">{study ? describeStudy(study) : studies}</Text>
      <NativeSelect
        label="Reporting Doctor"
        description={doctors.error && explain(doctors.error)}
        data-autofocus
        data={[
          { value: '', label: doctors.isPending ? 'Loading…' : 'Choose…' },
          ...offered.map(({ id, label }) => ({ value: id, label })),
          { value: UNASSIGNED, label: 'Nobody' },
        ]}
        {...form.field('assignedDoctorId', required('Choose a doctor'))}
      />
    </FormDialog>
  );
}

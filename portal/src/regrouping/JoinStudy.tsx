import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { JOIN_DAYS } from '@chordae/domain/regrouping.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { DestinationChoice } from './DestinationChoice.tsx';

export default function JoinStudy({ study, onClose }: StudyDialogProps): ReactElement {
  const path = `/api/entity/StudyEntity/${study.id}`;
  const candidates = useQuery({
    queryKey: ['joinCandidates', study.id],
    queryFn: () => api.get<Page<Row<typeof Study>>>(`${path}/joinCandidates`),
    gcTime: 0,
  });
  const form = useApiForm({ defaultValues: { studyId: '' } });
  form.register('studyId', required('Choose the study'));
  const join = form.submit(async (body) => {
    await api.post(`${path}/join`, body);
    toastSuccess('The documents have joined the other study');
    onClose();
  });
  return (
    <FormDialog title="Join to Another Study" submitLabel="Join" isBusy={form.isBusy} onSubmit={join} onClose={onClose}>
      <Text size="xs" c="dimmed">
        {describeStudy(study)}
      </Text>
      <Text size="xs">
        This study’s ECGs and documents move to the one that you choose. It then leaves the list, with any draft report.
      </Text>
      <Loaded query={candidates}>
        {({ data }) => (
          <DestinationChoice
            studies={data}
            timeZone={study.patient.site.timeZone}
            whenNone={`This patient has no study within ${JOIN_DAYS} days that has a place for these documents.`}
            value={form.watch('studyId')}
            onChange={(id) => form.setValue('studyId', id, { shouldValidate: true })}
            error={form.formState.errors.studyId?.message}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}

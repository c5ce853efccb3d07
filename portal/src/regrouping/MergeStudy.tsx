import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Study } from '@chordae/domain/entities/studies.ts';
import { isSealed, SEALED_SOURCE } from '@chordae/domain/regrouping.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Group, List, Modal, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { DestinationChoice } from './DestinationChoice.tsx';
import { summarise } from './study-summary.ts';

export default function MergeStudy({ study, onClose }: StudyDialogProps): ReactElement {
  const { timeZone } = study.patient.site;
  const [step, setStep] = useState(0);
  const [destinationId, choose] = useState<string | null>(null);
  const [error, setError] = useState<string>();
  const candidates = useQuery({
    queryKey: ['mergeCandidates', study.id],
    queryFn: () => api.get<Page<Row<typeof Study>>>(`/api/entity/StudyEntity/${study.id}/mergeCandidates`),
    gcTime: 0,
  });
  const destination = candidates.data?.data.find(({ id }) => id === destinationId);
  const merge = useTask({
    start: () =>
      api.post('/api/entity/StudyEntity/StudyMerge', { SourceStudyId: study.id, DestinationStudyId: destinationId }),
    done: 'Merge Study was successful!',
    failed: 'An error occurred. Merge Study failed.',
    background: 'Your merge is continuing in the background.',
    onEnded: onClose,
  });

  function advance(): void {
    if (step === 1 && !destination) setError('Must select exactly one Destination Study');
    else if (step === 2) merge.start();
    else setStep(step + 1);
  }

  function content(): ReactNode {
    if (isSealed(study)) return <Text size="xs">{SEALED_SOURCE}</Text>;
    if (merge.isRunning)
      return <TaskProgress label="Merge in progress, please wait..." done={merge.done} total={merge.total} />;
    if (step === 0) {
      return (
        <List size="xs" spacing={4}>
          <List.Item>
            This study’s images, documents and measurements move to another of the patient’s studies of that day.
          </List.Item>
          <List.Item>
            {study.reportingDoctorId
              ? 'This study stays in the list with its signed report, which must be amended.'
              : 'This study leaves the list. Its draft report is taken along only if the other study has none.'}
          </List.Item>
          <List.Item>Only a super admin can separate them again.</List.Item>
        </List>
      );
    }
    if (step === 2 && destination) {
      return (
        <Text size="xs">
          Merge <b>{summarise(study, timeZone)}</b>
          <br />
          into <b>{summarise(destination, timeZone)}</b>?
        </Text>
      );
    }
    return (
      <Loaded query={candidates}>
        {({ data }) => (
          <DestinationChoice
            studies={data}
            timeZone={timeZone}
            whenNone="This patient has no other echo on that day."
            value={destinationId}
            onChange={choose}
            error={destination ? undefined : error}
          />
        )}
      </Loaded>
    );
  }

  const canGoOn = !isSealed(study) && !merge.isRunning && !(step === 1 && !candidates.data?.totalCount);
  return (
    <Modal opened title="Merge Study" size={560} onClose={onClose}>
      <Text size="xs" c="dimmed" mb="sm">
        {describeStudy(study)}
      </Text>
      {content()}
      <Group justify="flex-end" gap={8} mt="md">
        {step > 0 && !merge.isRunning && (
          <Button variant="default" mr="auto" onClick={() => setStep(step - 1)}>
            Back
          </Button>
        )}
        <Button variant="default" onClick={onClose}>
          {canGoOn ? 'Cancel' : 'Close'}
        </Button>
        {canGoOn && (
          <Button data-autofocus onClick={advance}>
            {step === 2 ? 'Confirm' : 'Continue'}
          </Button>
        )}
      </Group>
    </Modal>
  );
}

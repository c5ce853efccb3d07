import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import type { ImageSetSummary, StudyStorage } from '@chordae/domain/archive.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { RestoreButton } from '@chordae/ui/archive/RestoreButton.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Code, Divider, Group, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { reported, useAnswer } from '../shell/administration.ts';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { ImageCountsLine } from './ImageCountsLine.tsx';

const STUDIES = '/api/entity/StudyEntity';
const REFRESH_MS = 1500;

interface SectionProps {
  study: StudyDialogProps['study'];
  storage: StudyStorage;
}

function ArchiveSection({ study, storage }: SectionProps): ReactElement {
  const task = useTask({
    start: () => api.post<TaskOf<unknown>>(`${STUDIES}/Archive/${study.id}`),
    done: 'The images are archived.',
    failed: 'The study was not archived.',
    background: 'The study is being archived in the background.',
  });
  return (
    <>
      <Divider label="Archive" labelPosition="left" />
      {task.isRunning ? (
        <TaskProgress label="Copying and verifying…" done={task.done} total={task.total} />
      ) : (
        <Group gap={8} wrap="nowrap">
          <Text size="xs" flex={1}>
            {storage.staysBecause ?? 'The images leave this server once their copies are verified. The report stays.'}
          </Text>
          {study.storage !== 'AVAILABLE' && <RestoreButton studyId={study.id} status={study.storage} />}
          {!storage.staysBecause && (
            <Button variant="default" flex="none" onClick={() => task.start()}>
              Archive Now
            </Button>
          )}
        </Group>
      )}
    </>
  );
}

function ImageSets({
  count,
  ...search
}: {
  count: number;
  datastoreId: string;
  studyInstanceUid: string;
}): ReactElement {
  const { data, error } = useQuery({
    queryKey: ['image sets', search, count],
    queryFn: () => api.get<ImageSetSummary[]>('/api/HealthImaging/SearchImageSetsByStudy', search),
  });
  return (
    <Text size="xs" component="div" mah={120} style={{ overflow: 'auto' }} c={error ? 'var(--bad)' : undefined}>
      {error && explain(error)}
      {!error && !data && 'Asking HealthImaging…'}
      {data?.map(({ imageSetId, version }) => (
        <div key={imageSetId}>
          Image set <Code>{imageSetId}</Code>, version {version}
        </div>
      ))}
    </Text>
  );
}

function HealthImagingSection({ study, storage: { counts, healthImaging, isMoving } }: SectionProps): ReactElement {
  const move = (call: string) => (): void =>
    void reported(api.post(`${STUDIES}/${call}/${study.id}`), null, 'The images were not moved');
  return (
    <>
      <Divider label="HealthImaging" labelPosition="left" />
      {isMoving && <TaskProgress label="Images are on their way. You need not wait here." done={0} total={0} />}
      {healthImaging?.studyInstanceUids.map((uid) => (
        <ImageSets
          key={uid}
          count={counts.HEALTH_IMAGING}
          datastoreId={healthImaging.datastoreId}
          studyInstanceUid={uid}
        />
      ))}
      <Group gap={8} justify="flex-end">
        <Button variant="default" disabled={!healthImaging || isMoving} onClick={move('DeleteAhi')}>
          Bring Back and Delete There
        </Button>
        <Button variant="default" disabled={counts.ORTHANC === 0} onClick={move('ImportAhi')}>
          Send Now
        </Button>
      </Group>
    </>
  );
}

export default function StorageDialog({ study: listed, onClose }: StudyDialogProps): ReactElement {
  const study = useStudy(listed.id).data ?? listed;
  const query = useAnswer<StudyStorage>(`${STUDIES}/${study.id}/storage`, undefined, REFRESH_MS);
  const { archiveId, ahiDatastoreId } = study.patient.site;
  return (
    <Modal opened size={520} title="Image Storage" onClose={onClose}>
      <Stack gap="xs">
        <Text size="xs" c="dimmed">
          {describeStudy(study)}
        </Text>
        <Loaded query={query}>
          {(storage) => (
            <>
              <ImageCountsLine counts={storage.counts} />
              {study.storageProblem && (
                <Text size="xs" c="var(--bad)" role="alert">
                  {study.storageProblem}
                </Text>
              )}
              {archiveId && <ArchiveSection {...{ study, storage }} />}
              {ahiDatastoreId && <HealthImagingSection {...{ study, storage }} />}
            </>
          )}
        </Loaded>
      </Stack>
    </Modal>
  );
}

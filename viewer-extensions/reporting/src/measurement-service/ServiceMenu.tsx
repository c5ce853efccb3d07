import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import type { ServiceOffer } from '@chordae/domain/measurements/service-events.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Menu, Text } from '@mantine/core';
import { IconChevronUp, IconRulerMeasure, IconSend } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';
import { ServiceViewer } from './ServiceViewer.tsx';

const pathOf = (study: StudyRecord): string => `/api/entity/StudyEntity/${study.id}/measurementService`;

function SendDialog({ name, study, onClose }: { name: string; study: StudyRecord; onClose: () => void }): ReactElement {
  const task = useTask({
    start: () => api.post<TaskOf<unknown>>(pathOf(study)),
    done: `${name} has the images. Its measurements appear here when it answers.`,
    failed: 'The study was not sent.',
    background: 'The study is being sent in the background.',
    onEnded: onClose,
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    task.start();
  }
  return (
    <FormDialog
      title={`Send to ${name}?`}
      submitLabel="Send"
      isBusy={task.isRunning}
      onSubmit={submit}
      onClose={onClose}
    >
      <Text size="xs">
        The study’s images go with the patient’s identity. What comes back is marked Outside SR, and fills in only what
        neither the cart nor a person has measured.
      </Text>
      {task.isRunning && <TaskProgress label="Sending…" done={task.done} total={task.total} />}
    </FormDialog>
  );
}

/** For a study with images, at a site that has a measurement service. */
export function ServiceMenu({ study, stage }: { study: StudyRecord; stage: Stage }): ReactElement | null {
  const [shown, show] = useState<'viewer' | 'send'>();
  const offer = useQuery({
    queryKey: ['measurement service', study.siteId],
    queryFn: () => api.get<ServiceOffer>(pathOf(study)),
  }).data;
  if (!offer?.hasViewer && !offer?.takesStudies) return null;
  const dialog = { name: offer.name, study, onClose: () => show(undefined) };
  return (
    <>
      <Menu position="top-start">
        <Menu.Target>
          <Button variant="default" maw={170} title={offer.name} rightSection={<IconChevronUp size={14} />}>
            {offer.name}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {offer.takesStudies && (
            <Menu.Item leftSection={<IconSend size={14} />} onClick={() => show('send')}>
              Send the study
            </Menu.Item>
          )}
          {offer.hasViewer && (
            <Menu.Item leftSection={<IconRulerMeasure size={14} />} onClick={() => show('viewer')}>
              Measure in its viewer
            </Menu.Item>
          )}
        </Menu.Dropdown>
      </Menu>
      {shown === 'send' && <SendDialog {...dialog} />}
      {shown === 'viewer' && <ServiceViewer {...dialog} stage={stage} />}
    </>
  );
}

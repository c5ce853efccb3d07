import { CATALOGUE } from '@chordae/domain/measurements/catalogue.ts';
import { formatWithUnit } from '@chordae/domain/measurements/format.ts';
import type { Stage } from '@chordae/domain/measurements/readings.ts';
import type { ServiceReading } from '@chordae/domain/measurements/service-events.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { Box, Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { AddDialog } from '../measurements/AddDialog.tsx';
import { useServiceViewer } from './use-service-viewer.ts';

interface Props {
  name: string;
  study: StudyRecord;
  stage: Stage;
  onClose: () => void;
}

export function ServiceViewer({ name, study, stage, onClose }: Props): ReactElement {
  const { session, connect, received, forget } = useServiceViewer(study.id);
  const [reviewed, review] = useState<ServiceReading[]>();
  const [ask, question] = useConfirm();
  const usable = received.filter((reading) => 'name' in reading);
  const problems = [...new Set(received.flatMap((reading) => ('problem' in reading ? reading.problem : [])))];

  function close(): void {
    if (usable.length === 0) return onClose();
    const message = 'They have not been added to the study.';
    ask({
      title: `Discard the measurements from ${name}?`,
      message,
      confirmLabel: 'Discard',
      destructive: true,
      onConfirm: onClose,
    });
  }

  return (
    <Modal
      opened
      fullScreen
      title={`${name} · ${formatPatientName(study.patient)} · ${study.patient.patientId}`}
      closeOnEscape={!reviewed && !question}
      onClose={close}
      styles={{ content: { display: 'flex', flexDirection: 'column' }, body: { flex: 1, minHeight: 0 } }}
    >
      <Stack gap={8} h="100%">
        <Box flex={1} mih={0} bd="1px solid var(--line)">
          <Loaded query={session}>
            {() => (
              <iframe
                title={`${name} viewer`}
                src={`/viewport/us2frame?studyId=${study.id}`}
                style={{ display: 'block', width: '100%', height: '100%', border: 0 }}
                onLoad={({ currentTarget }) => connect(currentTarget.contentWindow!)}
              />
            )}
          </Loaded>
        </Box>
        <Group gap={8} wrap="nowrap">
          <Box flex={1} mah={64} style={{ overflow: 'auto' }}>
            <Text size="xs" role="alert" c="var(--caution)">
              {problems.join(' ')}
            </Text>
            <Text size="xs" role="status" c={usable.length > 0 ? undefined : 'dimmed'}>
              {usable
                .map(({ name: key, value }) => `${CATALOGUE[key].label} ${formatWithUnit(key, value)}`)
                .join(' · ') || 'What you measure waits here until you confirm it.'}
            </Text>
          </Box>
          <Button variant="default" flex="none" onClick={close}>
            Close
          </Button>
          <Button flex="none" disabled={usable.length === 0} onClick={() => review(received)}>
            Review {usable.length > 0 && usable.length} and Add
          </Button>
        </Group>
      </Stack>
      {question}
      {reviewed && (
        <AddDialog
          studyId={study.id}
          stage={stage}
          offered={reviewed.filter((reading) => 'name' in reading)}
          onCreated={() => forget(reviewed)}
          onClose={() => review(undefined)}
        />
      )}
    </Modal>
  );
}

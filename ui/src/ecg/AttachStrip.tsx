import type { Scale } from '@chordae/domain/ecg/paper.ts';
import type { RecordingRecord } from '@chordae/domain/ecg/recording.ts';
import { describeStrip, printedSeconds, printedSheet, SPEEDS, type Strip } from '@chordae/domain/ecg/strip.ts';
import { Button, Group, Modal, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { useApiForm } from '../forms/form.ts';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import { toastSuccess } from '../feedback/toast.ts';
import { SpeedChoice } from './NumberChoice.tsx';
import { Paper } from './Paper.tsx';
import { useWindow } from './use-window.ts';

interface Props {
  studyId: string;
  recording: RecordingRecord;
  /** The strip's middle. */
  at: number;
  channels: number[];
  scale: Scale;
  onClose: () => void;
}

/** Shows the strip as it will be printed, since a page is narrower than the screen. */
export function AttachStrip({ studyId, recording, at, channels, scale, onClose }: Props): ReactElement {
  const [speed, setSpeed] = useState(scale.speed);
  const seconds = printedSeconds(speed);
  const from = Math.max(Math.min(at - seconds / 2, recording.seconds - seconds), 0);
  const { data, error, isPlaceholderData } = useWindow(recording.id, { from, seconds, channel: channels });
  const form = useApiForm({ defaultValues: { caption: '' } });
  const attach = form.submit(async ({ caption }) => {
    await api.post(`/api/entity/StudyEntity/${studyId}/ecgStrips`, {
      studyFileId: recording.id,
      from,
      channels,
      speed,
      gain: scale.gain,
      caption,
    });
    toastSuccess('Strip attached to the report');
    onClose();
  }, 'The strip was not attached');
  const strip: Strip | undefined =
    data && !isPlaceholderData ? { ...data, speed, gain: scale.gain, clock: recording.clock } : undefined;

  return (
    <Modal opened size={860} title="Attach strip to the report" onClose={onClose} data-work-pane>
      <Stack component="form" gap="xs" onSubmit={attach}>
        {error && <ErrorState error={error} />}
        {strip ? (
          <Paper sheet={printedSheet(strip)} aria-label="The strip as it will be printed" />
        ) : (
          !error && <LoadingState />
        )}
        <TextInput label="Caption" maxLength={200} data-autofocus {...form.field('caption')} />
        <Group gap={8}>
          <SpeedChoice choices={SPEEDS} value={speed} onChange={setSpeed} />
          <Text size="xs" c="dimmed" mr="auto">
            {strip && `${seconds} s from ${describeStrip(strip)}`}
          </Text>
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" loading={form.isBusy}>
            Attach
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}

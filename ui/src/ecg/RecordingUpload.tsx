import { EDF_LIMITS, MAX_EDF_HEADER_BYTES, readEdfHeader, refusedEdf } from '@chordae/domain/ecg/edf-header.ts';
import { UNMATCHED_REASONS } from '@chordae/domain/recorders/matching.ts';
import type { UploadOutcome } from '@chordae/domain/recorders/recorders.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { overLimit } from '@chordae/domain/sizes.ts';
import { Group, Stack, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { explain, postFile, withQuery } from '../client/api.ts';
import { DropZone } from '../forms/DropZone.tsx';
import { StatusBadge, type Tone } from '../feedback/StatusBadge.tsx';
import { TaskProgress } from '../feedback/TaskProgress.tsx';

interface Result {
  name: string;
  tone: Tone;
  verdict: string;
  detail: string;
}

async function send(path: string, file: File, onProgress: (share: number) => void): Promise<Omit<Result, 'name'>> {
  try {
    // The server checks again. Here it spares the wait for a gigabyte that would be refused.
    if (file.size > EDF_LIMITS.bytes) throw refusedEdf(overLimit(EDF_LIMITS.bytes));
    readEdfHeader(new Uint8Array(await file.slice(0, MAX_EDF_HEADER_BYTES).arrayBuffer()), file.size);
    const outcome = await postFile<UploadOutcome>(withQuery(path, { fileName: file.name }), file, onProgress);
    if ('reason' in outcome)
      return { tone: 'caution', verdict: 'Waits in reconciliation', detail: `${UNMATCHED_REASONS[outcome.reason]}.` };
    const { patient } = outcome.study;
    return {
      tone: 'good',
      verdict: 'Filed',
      detail: `In the study of ${formatPatientName(patient)} (${patient.patientId}).`,
    };
  } catch (error) {
    return { tone: 'bad', verdict: 'Refused', detail: explain(error) };
  }
}

/** Sends EDF files to a site's or a study's `recordings`, one after another, and says what became of each. */
export function RecordingUpload({ path }: { path: string }): ReactElement {
  const [results, setResults] = useState<Result[]>([]);
  const [sending, setSending] = useState<{ file: File; share: number }>();

  async function sendAll(files: File[]): Promise<void> {
    for (const file of files) {
      setSending({ file, share: 0 });
      const result = await send(path, file, (share) => setSending({ file, share }));
      setResults((earlier) => [...earlier, { ...result, name: file.name }]);
    }
    setSending(undefined);
  }

  return (
    <Stack gap="xs" ta="left">
      <DropZone
        label="EDF recordings"
        accept=".edf"
        multiple
        disabled={Boolean(sending)}
        onFiles={(files) => void sendAll(files)}
      >
        Drop EDF or EDF+ files here, or click to choose
      </DropZone>
      <Stack gap="xs" role="log">
        {results.map(({ name, tone, verdict, detail }, index) => (
          <div key={index}>
            <Group gap={8} justify="space-between" wrap="nowrap">
              <Text size="xs" fw={600} truncate>
                {name}
              </Text>
              <StatusBadge tone={tone}>{verdict}</StatusBadge>
            </Group>
            <Text size="xs" c="dimmed">
              {detail}
            </Text>
          </div>
        ))}
      </Stack>
      {sending && (
        <TaskProgress
          label={`${sending.share < 1 ? 'Uploading' : 'Checking'} ${sending.file.name}`}
          done={sending.share}
          total={1}
          figures={`${Math.round((sending.share * sending.file.size) / 1e6)} of ${Math.ceil(sending.file.size / 1e6)} MB`}
        />
      )}
    </Stack>
  );
}

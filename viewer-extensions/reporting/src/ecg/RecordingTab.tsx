import { formatClock, formatDuration, type RecordingRecord } from '@chordae/domain/ecg/recording.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { ProcedureBadge } from '@chordae/ui/ecg/ProcedureBadge.tsx';
import { RecordingUpload } from '@chordae/ui/ecg/RecordingUpload.tsx';
import { RecordingView } from '@chordae/ui/ecg/RecordingView.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Modal, NativeSelect, Stack, Text } from '@mantine/core';
import { IconActivityHeartbeat } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import classes from '../documents/Documents.module.css';
import { reportQuery, studyPath } from '../session/queries.ts';

const SURVEY_POLL_MS = 1000;

const describe = ({ clock, seconds }: RecordingRecord): string =>
  `${formatDuration(seconds)} from ${formatClock(clock, 0)}`;

export default function RecordingTab({ study }: { study: StudyRecord }): ReactElement {
  const path = `${studyPath(study.id)}/recordings`;
  const { data, error, refetch } = useQuery({
    queryKey: ['study', study.id, StudyFile.name, 'recordings', study.procedureStatus],
    queryFn: async () => (await api.get<Page<RecordingRecord>>(path)).data,
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state }) =>
      state.data?.some(({ survey, problem }) => !survey && !problem) === true && SURVEY_POLL_MS,
  });
  const mayAttach = useQuery(reportQuery(study.id)).data?.actions.includes('edit') ?? false;
  const mayUpload = study.actions.includes('update');
  const [chosenId, choose] = useState<string>();
  const [isUploading, setUploading] = useState(false);
  const [ask, question] = useConfirm();

  if (!data)
    return error ? (
      <ErrorState title="Issue loading the recording" error={error} onRetry={refetch} />
    ) : (
      <LoadingState />
    );
  const recording = data.find(({ id }) => id === chosenId) ?? data[0];
  if (!recording) {
    return (
      <EmptyState title="No Recording has been uploaded" icon={<IconActivityHeartbeat size={28} stroke={1.5} />}>
        <Stack gap="xs" w={420} maw="100%">
          <div>{study.procedureStatus && <ProcedureBadge status={study.procedureStatus} />}</div>
          {mayUpload && <RecordingUpload path={path} />}
        </Stack>
      </EmptyState>
    );
  }

  const detach = (): void =>
    ask({
      title: 'Take this recording out of the study?',
      message: 'It goes to reconciliation, to be filed in the right study. Its strips leave the report.',
      confirmLabel: 'Take it out',
      destructive: true,
      onConfirm: () => api.post(`/api/files/${recording.id}/detach`),
    });
  return (
    <div className={classes.pane}>
      <div className={classes.strip}>
        {data.length > 1 ? (
          <NativeSelect
            aria-label="Recording"
            value={recording.id}
            data={data.map((one) => ({ value: one.id, label: describe(one) }))}
            onChange={({ target }) => choose(target.value)}
          />
        ) : (
          <Text size="xs">{describe(recording)}</Text>
        )}
        <Text
          size="xs"
          c={recording.problem ? 'var(--bad)' : 'dimmed'}
          title={recording.problem ?? undefined}
          flex={1}
          truncate
        >
          {recording.problem ?? `${recording.fileName} · ${Math.round(recording.channels[0]!.rate)} samples a second`}
        </Text>
        {study.procedureStatus && <ProcedureBadge status={study.procedureStatus} />}
        <RowMenu
          label="Recording actions"
          actions={[
            mayUpload && { label: 'Upload another recording', onClick: () => setUploading(true) },
            mayUpload && { label: 'Take out of this study', destructive: true, onClick: detach },
          ]}
        />
      </div>
      <div className={classes.body}>
        <RecordingView key={recording.id} studyId={study.id} recording={recording} mayAttach={mayAttach} />
      </div>
      <Modal
        opened={isUploading}
        title={`Recording of ${formatPatientName(study.patient)}`}
        onClose={() => setUploading(false)}
      >
        <RecordingUpload path={path} />
      </Modal>
      {question}
    </div>
  );
}

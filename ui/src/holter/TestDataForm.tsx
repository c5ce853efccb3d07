import { keysOf } from '@chordae/domain/entities/choices.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import { TEST_DATA_STATUSES, type TestDataAnswer } from '@chordae/domain/holter/test-data.ts';
import { formatSize } from '@chordae/domain/sizes.ts';
import { DOCUMENT_TOO_LARGE, LARGEST_DOCUMENT_BYTES } from '@chordae/domain/study-documents.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Alert, Button, Group, Input, NativeSelect, Progress, Radio, Stack, Text } from '@mantine/core';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';
import { explain, postFile, withQuery } from '../client/api.ts';
import { useCurrentUser } from '../accounts/current-user.ts';
import { DropZone } from '../forms/DropZone.tsx';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import { useStudy } from '../study/study.ts';
import { toastError, toastSuccess } from '../feedback/toast.ts';

function Form({ study, onDone }: { study: StudyRecord; onDone: () => void }): ReactElement {
  const client = useQueryClient();
  const userId = useCurrentUser().data?.id;
  const isSigned = study.reportingDoctorId !== null;
  const signs = study.actions.includes('sign') && (!isSigned || study.reportingDoctorId === userId);
  // Where there is test data already, a choice that may sign the report is never made for the user.
  const [reportStatus, setStatus] = useState(study.testDataExist ? '' : 'AWAITING_CARDIOLOGIST_CONFIRMATION');
  const [urgent, setUrgent] = useState(study.urgent);
  const [file, setFile] = useState<File>();
  const [tried, setTried] = useState(false);
  const [sent, setSent] = useState(0);
  const upload = useMutation({
    mutationFn(chosen: File) {
      if (chosen.size > LARGEST_DOCUMENT_BYTES) throw new Error(DOCUMENT_TOO_LARGE);
      const parameters = { fileName: chosen.name, reportStatus, urgent };
      return postFile<TestDataAnswer>(
        withQuery(`/api/entity/StudyEntity/${study.id}/testData`, parameters),
        chosen,
        setSent,
      );
    },
    onError: (error) => toastError('Test Data upload failed', error),
    onSuccess({ notice, reportStatus: now }) {
      toastSuccess('Test Data uploaded successfully', isConfirmed(now) ? 'Holter Report Signed' : '');
      void client.invalidateQueries({ queryKey: ['study', study.id] });
      if (!notice) onDone();
    },
  });
  function submit(event: FormEvent): void {
    event.preventDefault();
    setTried(true);
    setSent(0);
    if (file && reportStatus) upload.mutate(file);
  }

  if (upload.data?.notice) {
    return (
      <Stack gap="sm">
        <Alert color="yellow" title="Uploaded, with something to check" p="xs">
          {upload.data.notice}
        </Alert>
        <Group justify="flex-end" gap={8}>
          <Button variant="default" onClick={upload.reset}>
            Upload another file
          </Button>
          <Button onClick={onDone}>Close</Button>
        </Group>
      </Stack>
    );
  }

  const awaits = isSigned
    ? 'It opens an amendment, which the confirming doctor must sign.'
    : 'The report then awaits a cardiologist’s confirmation.';
  return (
    <form noValidate onSubmit={submit}>
      <Stack gap="sm">
        <Radio.Group
          size="xs"
          label="Status"
          required
          value={reportStatus}
          onChange={setStatus}
          error={tried && !reportStatus && PROBLEMS.required}
        >
          <Stack gap={8} my={6}>
            {keysOf(TEST_DATA_STATUSES).map((status) => (
              <Radio
                key={status}
                value={status}
                label={TEST_DATA_STATUSES[status]}
                description={
                  status === 'CONFIRMED_HOLTER' && signs
                    ? 'This signs the report as it stands, in your name, and sends it.'
                    : awaits
                }
              />
            ))}
          </Stack>
        </Radio.Group>
        <NativeSelect
          label="Urgency"
          required
          data={['Routine', 'Urgent']}
          value={urgent ? 'Urgent' : 'Routine'}
          onChange={({ target }) => setUrgent(target.value === 'Urgent')}
        />
        <Input.Wrapper
          size="xs"
          label="Test data file"
          labelElement="div"
          required
          error={upload.error ? explain(upload.error) : tried && !file && PROBLEMS.required}
        >
          <DropZone
            label="Test data file"
            accept=".pdf"
            disabled={upload.isPending}
            onFiles={([chosen]) => {
              setFile(chosen);
              upload.reset();
            }}
          >
            {file ? `${file.name} (${formatSize(file.size)})` : 'Drop the PDF here, or click to choose'}
          </DropZone>
        </Input.Wrapper>
        {upload.isPending && (
          <div role="status">
            <Progress value={sent * 100} animated={sent === 1} aria-label="Upload" />
            <Text size="xs" c="dimmed" mt={4}>
              {sent < 1 ? `Uploading, ${Math.round(sent * 100)}%` : 'Checking every page…'}
            </Text>
          </div>
        )}
        <Group justify="flex-end" gap={8}>
          <Button variant="default" onClick={onDone}>
            Cancel
          </Button>
          <Button type="submit" loading={upload.isPending}>
            Confirm
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

export function TestDataForm({ studyId, onDone }: { studyId: string; onDone: () => void }): ReactElement {
  const { data, error, refetch } = useStudy(studyId);
  if (data) return <Form study={data} onDone={onDone} />;
  return error ? <ErrorState title="Failed to fetch test data" error={error} onRetry={refetch} /> : <LoadingState />;
}

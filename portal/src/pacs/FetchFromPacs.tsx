import { HOLD_REASONS } from '@chordae/domain/arrivals/holds.ts';
import { counted } from '@chordae/domain/counts.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import type { TaskOf } from '@chordae/domain/entities/tasks.ts';
import { isReadHere, type FetchedStudy, type PacsStudy } from '@chordae/domain/pacs.ts';
import { api } from '@chordae/ui/client/api.ts';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { useTask } from '@chordae/ui/client/task.ts';
import { TaskProgress } from '@chordae/ui/feedback/TaskProgress.tsx';
import { Button, Checkbox, Group, Modal, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router';
import type { PatientDialogProps } from '../patients/patient-actions.ts';
import { quiet } from '../worklist/cells.tsx';
import { describePatient } from '../worklist/describe-study.ts';

type Listed = PacsStudy & { id: string };

function outcomeOf({ filed, held }: FetchedStudy): string {
  if (held === 0) return `The study is here, with ${counted(filed, 'file')}.`;
  return `Held in Reconciliation until someone confirms whose they are: ${counted(held, 'file')}.`;
}

function FetchCell(props: { path: string; study: PacsStudy; comparisonOnly: boolean }): ReactNode {
  const { path, study, comparisonOnly } = props;
  const { studyInstanceUid, studyId, filesHere, filesHeld, fileCount } = study;
  const fetching = useTask<void, FetchedStudy>({
    start: () => api.post<TaskOf<FetchedStudy>>(path, { studyInstanceUid, comparisonOnly }),
    done: outcomeOf,
    failed: 'The study was not fetched.',
    background: 'The study is still being fetched',
    onEnded: () => void queryClient.invalidateQueries({ queryKey: [path] }),
  });
  if (fetching.isRunning) return <TaskProgress label="Fetching…" done={fetching.done} total={fetching.total} />;
  const had = filesHere + filesHeld;
  return (
    <Group gap={6} wrap="nowrap" justify="end">
      {filesHeld > 0 && (
        <Button component={Link} to="/reconciliation" size="compact-xs" variant="default">
          Reconcile
        </Button>
      )}
      {studyId && (
        <Button component={Link} to={studyPagePath(studyId)} size="compact-xs" variant="default">
          View
        </Button>
      )}
      {!isReadHere(study) && !studyId && quiet('Not read in Chordae')}
      {isReadHere(study) && had < (fileCount ?? Infinity) && (
        <Button size="compact-xs" variant={had > 0 ? 'default' : 'filled'} onClick={() => fetching.start()}>
          {had === 0 ? 'Fetch' : fileCount ? 'Fetch the Rest' : 'Fetch Again'}
        </Button>
      )}
    </Group>
  );
}

function identity({ patientName, dob, conflict }: PacsStudy): ReactNode {
  return (
    <Group gap={8} wrap="nowrap">
      {[patientName ?? 'No name', dob && formatDate(dob)].filter(Boolean).join(', ')}
      {conflict && (
        <StatusBadge tone="caution" title={HOLD_REASONS[conflict]}>
          Differs
        </StatusBadge>
      )}
    </Group>
  );
}

export default function FetchFromPacs({ patient, onClose }: PatientDialogProps): ReactElement {
  const path = `/api/entity/PatientEntity/${patient.id}/pacsStudies`;
  const [comparisonOnly, setComparisonOnly] = useState(true);
  const { data, error, refetch } = useQuery({
    queryKey: [path],
    queryFn: () => api.get<{ data: PacsStudy[]; isCutShort: boolean }>(path),
    gcTime: 0,
  });
  const studies = data?.data.map((study) => ({ ...study, id: study.studyInstanceUid })) ?? [];
  const columns: Column<Listed>[] = [
    { label: 'Study Date', width: 96, cell: ({ day }) => (day ? formatDate(day) : quiet('Unknown')) },
    { label: 'Description', cell: ({ description }) => description ?? quiet('–') },
    { label: 'Modality', width: 96, cell: ({ modalities }) => modalities.join(', ') },
    { label: 'Accession', width: 104, cell: ({ accessionNumber }) => accessionNumber },
    { label: 'Files', width: 52, cell: ({ fileCount }) => fileCount },
    { label: 'Patient in the PACS', width: '27%', cell: identity },
    {
      label: 'Fetch',
      unlabelled: true,
      width: 170,
      cell: (study) => <FetchCell {...{ path, study, comparisonOnly }} />,
    },
  ];
  const waiting = error ? (
    <ErrorState title="The PACS could not be searched" error={error} onRetry={refetch} />
  ) : (
    !data && <LoadingState label="Asking the PACS…" />
  );
  const none = <EmptyState title="No Studies">The PACS has none under the id {patient.patientId}.</EmptyState>;
  return (
    <Modal opened title="Studies in the PACS" size={1040} onClose={onClose}>
      <Stack gap="xs">
        <Text size="xs">
          {describePatient(patient)}
          {patient.dob && ` · born ${formatDate(patient.dob)}`}
        </Text>
        <DataTable
          label="Studies in the PACS"
          columns={columns}
          items={studies}
          state={waiting || (studies.length === 0 && none)}
        />
        {data?.isCutShort && <Text size="xs">The PACS has more studies than can be listed.</Text>}
        {studies.some(({ conflict }) => conflict) && (
          <Text size="xs" c="var(--caution)">
            A study whose patient differs is not attached. If you fetch it, it waits in Reconciliation.
          </Text>
        )}
        <Checkbox
          label="For comparison only"
          description="What you fetch stays out of the reporting queues. Untick this for a study that needs a report."
          checked={comparisonOnly}
          onChange={({ target }) => setComparisonOnly(target.checked)}
        />
      </Stack>
    </Modal>
  );
}

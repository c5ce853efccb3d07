import { Job } from '@chordae/domain/entities/platform.ts';
import { inWords } from '@chordae/domain/entities/model/wording.ts';
import { api } from '@chordae/ui/client/api.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { EntityList } from './list/EntityList.tsx';
import { apiPath, refreshAll, type Item } from './records.ts';

function status({ status: state, running, attempts }: Item): ReactElement {
  if (state === 'FAILED') return <StatusBadge tone="bad">Failed</StatusBadge>;
  if (running) return <StatusBadge tone="good">Running</StatusBadge>;
  return attempts ? (
    <StatusBadge tone="caution">Retrying</StatusBadge>
  ) : (
    <StatusBadge tone="neutral">Waiting</StatusBadge>
  );
}

function Retry({ job }: { job: Item }): ReactElement {
  const { mutate, isPending } = useMutation({
    mutationFn: () => api.post(`${apiPath(Job)}/${job.id}/retry`),
    onSuccess: () => toastSuccess('The job is queued again'),
    onError: (error) => toastError('The job was not retried', error),
    onSettled: refreshAll,
  });
  return (
    <Button size="compact-xs" variant="default" fz={12} loading={isPending} onClick={() => mutate()}>
      Retry
    </Button>
  );
}

const COLUMNS: (string | Column<Item>)[] = [
  {
    label: 'Kind',
    orderBy: 'kind',
    width: 190,
    cell: ({ kind }) => inWords(String(kind).replaceAll(/-(.)/g, (_, next: string) => next.toUpperCase())),
  },
  { label: 'Status', orderBy: 'status', width: 100, cell: status },
  { label: 'Attempts', orderBy: 'attempts', width: 85, cell: ({ attempts }) => String(attempts) },
  'lastError',
  'created',
  'runAt',
  {
    label: 'Retry',
    unlabelled: true,
    width: 66,
    cell: (job) => Boolean(job.attempts) && job.actions.includes('retry') && <Retry job={job} />,
  },
];

export function JobList(): ReactElement {
  return (
    <EntityList
      entity={Job}
      title="Job Dashboard"
      columns={COLUMNS}
      filters={['status', 'created']}
      refetchInterval={3000}
    />
  );
}

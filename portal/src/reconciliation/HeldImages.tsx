import { HOLD_REASONS } from '@chordae/domain/arrivals/holds.ts';
import type { HeldCase } from '@chordae/domain/reconciliation.ts';
import { formatDate, formatDateTime } from '@chordae/domain/dates.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Button, Group, Text } from '@mantine/core';
import { IconCircleCheck } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { ResolveDialog } from './ResolveDialog.tsx';
import { WaitingOrSetAside } from './WaitingOrSetAside.tsx';

const PAGE_SIZE = 20;

export default function HeldImages(): ReactElement {
  const { sites } = useSignedInUser();
  const [place, setPlace] = useState({ dismissed: false, pageNo: 1 });
  const [opened, open] = useState<HeldCase>();
  const { data, error, refetch } = useQuery({
    queryKey: ['held', 'images', place],
    queryFn: () => api.get<Page<HeldCase>>('/api/entity/ArrivalEntity/held_list', { ...place, pageSize: PAGE_SIZE }),
    placeholderData: keepPreviousData,
  });
  const siteOf = ({ siteId }: HeldCase): (typeof sites)[number] | undefined => sites.find(({ id }) => id === siteId);

  const columns: Column<HeldCase>[] = [
    {
      label: 'Review',
      unlabelled: true,
      width: 84,
      cell: (held) => (
        <Button size="compact-xs" variant="light" onClick={() => open(held)}>
          Review
        </Button>
      ),
    },
    {
      label: 'Patient Name',
      width: '17%',
      cell: ({ sentName }) => (sentName ? formatPatientName(sentName) : 'None sent'),
    },
    { label: 'Patient Id', width: 120, cell: (held) => held.sentPatientId ?? 'None sent' },
    { label: 'D.O.B', width: 100, cell: ({ dob }) => dob && formatDate(dob) },
    { label: 'Study Date', width: 100, cell: ({ studyDay }) => studyDay && formatDate(studyDay) },
    { label: 'Files', width: 60, cell: (held) => held.fileCount },
    { label: 'Reason', cell: (held) => [HOLD_REASONS[held.reason], held.dismissal].filter(Boolean).join(' · ') },
    { label: 'Site', width: '14%', cell: (held) => siteOf(held)?.siteName ?? `None (sent to ${held.calledAETitle})` },
    {
      label: 'Arrived',
      width: 140,
      cell: (held) => formatDateTime(held.created, (siteOf(held) ?? sites[0])?.timeZone ?? 'UTC'),
    },
  ];

  function state(): ReactElement | undefined {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) return <LoadingState />;
    if (data.totalCount > 0) return undefined;
    if (place.dismissed) return <EmptyState title="Nothing has been set aside" />;
    return (
      <EmptyState title="Nothing is waiting" icon={<IconCircleCheck size={32} stroke={1.3} />}>
        Images come here when their patient or site is in doubt.
      </EmptyState>
    );
  }

  return (
    <>
      <Group gap="sm">
        <WaitingOrSetAside dismissed={place.dismissed} onChange={(dismissed) => setPlace({ dismissed, pageNo: 1 })} />
        <Text size="xs" c="dimmed">
          These images are kept, and are in no study until someone says whose they are.
        </Text>
      </Group>
      <DataTable
        label="Held images"
        columns={columns}
        items={error ? [] : (data?.data ?? [])}
        rowProps={(held) => ({ style: { cursor: 'pointer' }, onClick: () => open(held) })}
        state={state()}
        footer={
          data && (
            <Paginator
              pageNo={place.pageNo}
              pageSize={PAGE_SIZE}
              totalCount={data.totalCount}
              nouns={['case', 'cases']}
              onPage={(pageNo) => setPlace({ ...place, pageNo })}
            />
          )
        }
      />
      {opened && <ResolveDialog held={opened} onClose={() => open(undefined)} />}
    </>
  );
}

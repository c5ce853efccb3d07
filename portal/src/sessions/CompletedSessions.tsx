import { Session } from '@chordae/domain/entities/sessions.ts';
import { formatDate } from '@chordae/domain/dates.ts';
import { COUNT_FIELDS, COUNT_HEADINGS, SESSION_PERIODS, SESSION_TYPES } from '@chordae/domain/sessions.ts';
import { withQuery, type Page } from '@chordae/ui/client/api.ts';
import { CsvButton } from '@chordae/ui/tables/CsvButton.tsx';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { DateRangeFilter } from '@chordae/ui/tables/DateRangeFilter.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Button, Checkbox, Group, NativeSelect, Text } from '@mantine/core';
import { IconClockExclamation } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { useAnswer } from '../shell/administration.ts';
import { CountsDrawer } from './CountsDrawer.tsx';
import { FAILED, SESSIONS, siteNameOf, type SessionRecord } from './sessions.ts';
import { WorklistsDialog } from './WorklistsDialog.tsx';

const PAGE_SIZES = ['5', '10', '20'];

const COUNT_COLUMNS = COUNT_FIELDS.map((name): Column<SessionRecord> => ({
  label: COUNT_HEADINGS[name],
  meaning: Session.fields[name].label?.replace('OP', 'Outpatient').replace('IP', 'Inpatient'),
  width: COUNT_HEADINGS[name].length * 7 + 20,
  cell: (session) => (
    <Text component="span" inherit c={session[name] ? undefined : 'dimmed'} fw={session[name] ? 600 : undefined}>
      {session[name]}
    </Text>
  ),
}));

function ExportCounts(): ReactElement {
  const user = useSignedInUser();
  const [range, setRange] = useState({ from: '', to: '' });
  const [ofEveryone, setOfEveryone] = useState(false);
  const parameters = { userId: ofEveryone ? null : user.id, from: range.from || null, to: range.to || null };
  return (
    <Group gap={8} justify="flex-end">
      {user.superAdmin && (
        <Checkbox
          label="Export every user’s sessions"
          checked={ofEveryone}
          onChange={() => setOfEveryone(!ofEveryone)}
        />
      )}
      <DateRangeFilter label="Dates to export" {...range} onChange={(end) => setRange({ ...range, ...end })} />
      <CsvButton what="counts" href={withQuery(`${SESSIONS}/counts.csv`, parameters)} />
    </Group>
  );
}

export function CompletedSessions(): ReactElement {
  const user = useSignedInUser();
  const [paging, setPaging] = useState({ pageNo: 1, pageSize: 10 });
  const [opened, open] = useState<{ id: string; what: 'Worklists' | 'Edit' }>();
  const parameters = { userId: user.id, allComplete: true, orderBy: 'created', descending: true, ...paging };
  const { data, error, refetch } = useAnswer<Page<SessionRecord>>(SESSIONS, parameters);
  const shown = data?.data.find(({ id }) => id === opened?.id);
  const Dialog = opened?.what === 'Edit' ? CountsDrawer : WorklistsDialog;

  const columns: Column<SessionRecord>[] = [
    { label: 'Site', cell: (session) => siteNameOf(user, session) },
    { label: 'Session Date', width: 94, cell: ({ sessionDate }) => formatDate(sessionDate) },
    { label: 'Session Type', width: 94, cell: ({ sessionType }) => SESSION_TYPES[sessionType] },
    { label: 'Session Period', width: 104, cell: ({ sessionPeriod }) => SESSION_PERIODS[sessionPeriod] },
    ...COUNT_COLUMNS,
    {
      label: 'Actions',
      unlabelled: true,
      width: 156,
      cell: ({ id, reportsComplete }) => (
        <Group gap={4} wrap="nowrap">
          {(['Worklists', 'Edit'] as const).map((what) => (
            <Button key={what} size="compact-xs" variant="light" fz={12} onClick={() => open({ id, what })}>
              {what}
            </Button>
          ))}
          {!reportsComplete && <IconClockExclamation size={16} color="var(--caution)" title="Reports not complete" />}
        </Group>
      ),
    },
  ];
  const empty = data?.totalCount === 0 && (
    <EmptyState title="No completed sessions">A session is listed here once it has been ended.</EmptyState>
  );

  return (
    <>
      <ExportCounts />
      <DataTable
        label="Completed Sessions"
        columns={columns}
        minWidth={1260}
        items={data?.data ?? []}
        state={
          error ? (
            <ErrorState title={FAILED} error={error} onRetry={refetch} />
          ) : data ? (
            empty
          ) : (
            <LoadingState label="Loading..." />
          )
        }
        footer={
          data && (
            <Group gap={8} wrap="nowrap">
              <div style={{ flex: 1 }}>
                <Paginator
                  {...paging}
                  totalCount={data.totalCount}
                  nouns={['session', 'sessions']}
                  onPage={(pageNo) => setPaging({ ...paging, pageNo })}
                />
              </div>
              <NativeSelect
                aria-label="Page size"
                data={PAGE_SIZES}
                value={paging.pageSize}
                onChange={({ currentTarget }) => setPaging({ pageNo: 1, pageSize: Number(currentTarget.value) })}
              />
            </Group>
          )
        }
      />
      {shown && <Dialog session={shown} onClose={() => open(undefined)} />}
    </>
  );
}

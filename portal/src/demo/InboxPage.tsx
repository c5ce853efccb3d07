import { formatDateTime } from '@chordae/domain/dates.ts';
import { InboxMessage } from '@chordae/domain/entities/demo.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Text, UnstyledButton } from '@mantine/core';
import { IconInbox } from '@tabler/icons-react';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import classes from './InboxPage.module.css';
import { MessageView } from './MessageView.tsx';

type Message = Row<typeof InboxMessage>;

export default function InboxPage(): ReactElement {
  const timeZone = useSignedInUser().sites[0]?.timeZone ?? 'UTC';
  const [chosenId, choose] = useState<string>();
  // Under 'studies', since a message's arrival changes its study.
  const { data, error, refetch } = useQuery({
    queryKey: ['studies', InboxMessage.name],
    queryFn: () => api.get<Page<Message>>('/api/entity/InboxMessageEntity', { pageSize: 100 }),
  });
  if (error) return <ErrorState error={error} onRetry={refetch} />;
  if (!data) return <LoadingState />;
  const shown = data.data.find(({ id }) => id === chosenId) ?? data.data[0];
  if (!shown) {
    return (
      <EmptyState title="Nothing has been received" icon={<IconInbox size={36} stroke={1.2} />}>
        Confirm a report, and its HL7 message arrives here.
      </EmptyState>
    );
  }

  const columns: Column<Message>[] = [
    {
      label: 'Patient',
      cell: ({ id, patient }) => (
        <UnstyledButton fz="inherit" fw={600} onFocus={() => choose(id)}>
          {patient}
        </UnstyledButton>
      ),
    },
    { label: 'Report', width: '18%', cell: ({ title }) => title },
    { label: 'For', width: 140, cell: ({ recipient }) => recipient },
    { label: 'Received', width: 132, cell: ({ created }) => formatDateTime(created, timeZone) },
    {
      label: 'Status',
      width: 92,
      cell: ({ resultStatus }) =>
        resultStatus === 'C' ? (
          <StatusBadge tone="caution">Corrected</StatusBadge>
        ) : (
          <StatusBadge tone="good">Final</StatusBadge>
        ),
    },
  ];
  return (
    <>
      <Text size="xs" c="dimmed">
        The demo clinic sends each signed report by HL7 to this stand-in for a referrer’s practice software.
      </Text>
      <div className={classes.panes}>
        <DataTable
          label="Received messages"
          columns={columns}
          items={data.data}
          rowProps={({ id }) => ({
            'aria-current': id === shown.id,
            style: { cursor: 'pointer' },
            onClick: () => choose(id),
          })}
        />
        <MessageView message={shown} />
      </div>
    </>
  );
}

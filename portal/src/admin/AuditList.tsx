import type { Viewer } from '@chordae/domain/audit.ts';
import { formatDateTime } from '@chordae/domain/dates.ts';
import { Audit, AUDIT_EVENTS, type AuditEvent } from '@chordae/domain/entities/platform.ts';
import { api } from '@chordae/ui/client/api.ts';
import { listedFields } from '@chordae/domain/entities/model/wording.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Flex, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { ChainButton } from './ChainCheck.tsx';
import { EntityList } from './list/EntityList.tsx';
import { useListState } from './list/list-state.ts';
import { apiPath, useTimeZone, type Item } from './records.ts';

const QUESTION = 'Who has seen this patient?';

const who: Column<Item> = {
  label: 'Who',
  orderBy: 'actorName',
  cell: ({ actorName, eventType }) =>
    (actorName as string | null) ?? (eventType === 'SIGN_IN_FAILED' ? 'Visitor' : 'System'),
};
const COLUMNS = listedFields(Audit).map((name) => (name === who.orderBy ? who : name));

function Viewers({ patientId }: { patientId: string }): ReactElement {
  const timeZone = useTimeZone()();
  const { data, error, refetch } = useQuery({
    queryKey: ['admin', 'viewers', patientId],
    queryFn: () => api.get<{ data: Viewer[] }>(`${apiPath(Audit)}/viewers/${encodeURIComponent(patientId)}`),
    staleTime: 0,
  });
  const deeds = ({ events }: Viewer): string =>
    Object.entries(events)
      .map(([event, count]) => `${AUDIT_EVENTS[event as AuditEvent]} ${count}`)
      .join(', ');
  const columns: Column<Viewer>[] = [
    { label: QUESTION, width: '30%', cell: ({ name }) => name },
    { label: 'First', width: 135, cell: ({ first }) => formatDateTime(first, timeZone) },
    { label: 'Latest', width: 135, cell: ({ last }) => formatDateTime(last, timeZone) },
    { label: 'Entries', cell: deeds },
  ];
  const empty = data?.data.length === 0 && <EmptyState title="Nobody has seen this patient" />;
  const state = error ? <ErrorState error={error} onRetry={refetch} /> : data ? empty : <LoadingState />;
  return (
    <Flex flex="none" mah="32%">
      <DataTable label={QUESTION} columns={columns} items={data?.data ?? []} state={state} />
    </Flex>
  );
}

export function AuditList(): ReactElement {
  const [patientId] = useListState(Audit)[0].filters.patientId ?? [];
  return (
    <EntityList
      entity={Audit}
      title="Audit Trail"
      columns={COLUMNS}
      filters={['patientId', 'userId', 'siteId', 'eventType', 'created']}
      tools={<ChainButton />}
    >
      {patientId ? (
        <Viewers patientId={patientId} />
      ) : (
        <Text size="xs" c="dimmed">
          Choose a patient to learn who has seen them. Nobody can change or remove an entry.
        </Text>
      )}
    </EntityList>
  );
}

import { formatDate } from '@chordae/domain/dates.ts';
import { ANOTHER_OPEN, SESSION_PERIODS, SESSION_TYPES } from '@chordae/domain/sessions.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Card } from '@chordae/ui/Card.tsx';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { ActionIcon, Button, Group, SimpleGrid, Text, Tooltip } from '@mantine/core';
import { IconPlus, IconTrash } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { refreshAnswers, reported, useAnswer } from '../shell/administration.ts';
import { CountsDrawer } from './CountsDrawer.tsx';
import { NewSessionDrawer } from './NewSessionDrawer.tsx';
import { FAILED, SESSIONS, siteNameOf, type SessionRecord } from './sessions.ts';

function SessionCard({ session, isBlocked }: { session: SessionRecord; isBlocked: boolean }): ReactElement {
  const [ask, dialog] = useConfirm();
  const path = `${SESSIONS}/${session.id}`;
  const title = `${siteNameOf(useSignedInUser(), session)} · ${formatDate(session.sessionDate)}`;
  const onConfirm = (): Promise<void> => api.delete(path).then(refreshAnswers);
  const question = {
    title: 'Delete Session',
    message: 'Are you sure?',
    confirmLabel: 'Yes, delete session',
    destructive: true,
    onConfirm,
  };
  return (
    <Card title={title} action={session.open && <StatusBadge tone="good">Open</StatusBadge>}>
      <Group gap="xl">
        {Object.entries({
          'Session Type': SESSION_TYPES[session.sessionType],
          Period: SESSION_PERIODS[session.sessionPeriod],
        }).map(([label, value]) => (
          <div key={label}>
            <Text fz={12} c="dimmed">
              {label}
            </Text>
            {value}
          </div>
        ))}
      </Group>
      <Group justify="space-between">
        {session.open ? (
          <Button component={Link} to={`/sessionpage/end/${session.id}`}>
            End Session
          </Button>
        ) : (
          <Tooltip label={ANOTHER_OPEN} disabled={!isBlocked}>
            <Button
              variant="light"
              data-disabled={isBlocked || undefined}
              aria-disabled={isBlocked}
              onClick={() =>
                !isBlocked && void reported(api.put(path, { open: true }), null, 'The session could not be started')
              }
            >
              Start Session
            </Button>
          </Tooltip>
        )}
        <ActionIcon aria-label="Delete Session" onClick={() => ask(question)}>
          <IconTrash size={16} />
        </ActionIcon>
      </Group>
      {dialog}
    </Card>
  );
}

export function UpcomingSessions(): ReactElement {
  const navigate = useNavigate();
  const [isCreating, setCreating] = useState(false);
  const parameters = {
    userId: useSignedInUser().id,
    allComplete: false,
    orderBy: 'sessionDate',
    descending: false,
    pageSize: 1000,
  };
  const { data, error, refetch } = useAnswer<Page<SessionRecord>>(SESSIONS, parameters);
  const sessions = data?.data.toSorted((a, b) => Number(b.open) - Number(a.open)) ?? [];
  const endingId = useParams().id;
  const ending = sessions.find(({ id }) => id === endingId);
  return (
    <>
      <Group justify="flex-end">
        <Button leftSection={<IconPlus size={14} />} onClick={() => setCreating(true)}>
          New Session
        </Button>
      </Group>
      {error ? (
        <ErrorState title={FAILED} error={error} onRetry={refetch} />
      ) : (
        !data && <LoadingState label="Loading..." />
      )}
      {data?.totalCount === 0 && (
        <EmptyState title="No upcoming sessions">Create one for each morning, afternoon or day of scanning.</EmptyState>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing={12}>
        {sessions.map((session) => (
          <SessionCard key={session.id} session={session} isBlocked={sessions.some(({ open }) => open)} />
        ))}
      </SimpleGrid>
      {isCreating && <NewSessionDrawer onClose={() => setCreating(false)} />}
      {ending && (
        <CountsDrawer
          session={ending}
          onClose={(isSaved) => void navigate(`/sessionpage${isSaved ? '?tab=completed' : ''}`, { replace: true })}
        />
      )}
    </>
  );
}

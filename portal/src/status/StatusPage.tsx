import { STATUS_PATH, type Status } from '@chordae/domain/status.ts';
import { Card, CardColumns, Loaded } from '@chordae/ui/Card.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { explain } from '@chordae/ui/client/api.ts';
import { List, Stack } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatMoment, useAnswer } from '../shell/administration.ts';
import { AlertsCard, BackupCard, DiskCard, PartsCard } from './MachineCards.tsx';
import { DeliveriesCard, QueueCard, SendersCard } from './WorkCards.tsx';

const REFRESH_MS = 5000;

/** A page that can no longer be refreshed must not go on saying that all is well. */
function Summary({ status: { concerns, at }, error }: { status: Status; error: unknown }): ReactElement {
  const lines = error ? [explain(error)] : concerns.map(({ text }) => text);
  const title = error ? 'The server gives no status' : lines.length > 0 ? 'Needs attention' : 'All is well';
  return (
    <Card title={title} hint={`${error ? 'What follows is from' : 'Checked at'} ${formatMoment(at)}`}>
      {lines.length > 0 && (
        <div role="status">
          <List size="sm" spacing={4} center icon={<StatusBadge tone="bad">Problem</StatusBadge>}>
            {lines.map((line) => (
              <List.Item key={line}>{line}</List.Item>
            ))}
          </List>
        </div>
      )}
    </Card>
  );
}

export default function StatusPage(): ReactElement {
  const query = useAnswer<Status>(STATUS_PATH, undefined, REFRESH_MS);
  return (
    <Loaded query={query}>
      {(status) => (
        <Stack gap={12} maw={1720}>
          <Summary status={status} error={query.error} />
          <CardColumns
            left={[PartsCard, DiskCard, BackupCard, AlertsCard].map((Each, index) => (
              <Each key={index} {...status} />
            ))}
            right={[QueueCard, DeliveriesCard, SendersCard].map((Each, index) => (
              <Each key={index} {...status} />
            ))}
          />
        </Stack>
      )}
    </Loaded>
  );
}

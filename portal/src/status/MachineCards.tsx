import { formatSize } from '@chordae/domain/sizes.ts';
import { formatSpan, isLowOnDisk, isSilent, partName, STATUS_PATH, type Status } from '@chordae/domain/status.ts';
import { api } from '@chordae/ui/client/api.ts';
import { Card, CardTable } from '@chordae/ui/Card.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor, Button, Group, Progress, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { formatMoment, reported } from '../shell/administration.ts';
import { AreaCard } from './AreaCard.tsx';

const ROLES: Record<string, string> = { api: 'API', worker: 'Worker', orthanc: 'Image store' };

export function PartsCard({ at, parts, processes, concerns }: Status): ReactElement {
  const isDown = (part: string): boolean => concerns.some(({ key }) => key === `parts ${part}`);
  return (
    <AreaCard title="Parts" area="parts" concerns={concerns}>
      <Group gap={20}>
        {Object.keys(parts).map((part) => (
          <Group key={part} gap={6} role="group" aria-label={partName(part)}>
            {partName(part)}
            <StatusBadge tone={isDown(part) ? 'bad' : 'good'}>{isDown(part) ? 'Down' : 'Up'}</StatusBadge>
          </Group>
        ))}
      </Group>
      <CardTable headings={['Process', 'Role', 'Version', 'State']}>
        {processes.map((process) => (
          <tr key={process.id}>
            <td>{process.name}</td>
            <td>{ROLES[process.role ?? ''] ?? 'API and worker'}</td>
            <td>{process.version}</td>
            <td>
              {isSilent(process, at) ? (
                <StatusBadge tone="bad">Silent for {formatSpan(process.lastHeard, at)}</StatusBadge>
              ) : (
                `Up for ${formatSpan(process.started, at)}`
              )}
            </td>
          </tr>
        ))}
      </CardTable>
    </AreaCard>
  );
}

export function DiskCard({ at, processes, concerns }: Status): ReactElement {
  return (
    <AreaCard title="Disk" area="disk" concerns={concerns}>
      {processes
        .filter((process) => !isSilent(process, at))
        .map(({ id, name, freeBytes, totalBytes }) => (
          <div key={id}>
            <Group justify="space-between" mb={4}>
              <span>{name}</span>
              <span>
                {formatSize(freeBytes)} free of {formatSize(totalBytes)}
              </span>
            </Group>
            <Progress
              aria-label={`Space used at ${name}`}
              value={100 - (100 * freeBytes) / totalBytes}
              color={isLowOnDisk({ freeBytes, totalBytes }) ? 'var(--bad)' : undefined}
            />
          </div>
        ))}
    </AreaCard>
  );
}

export function BackupCard({ at, backup, concerns }: Status): ReactElement {
  const manual = (
    <Anchor component={Link} to="/admin/manual/backup" inherit>
      How to back up and restore
    </Anchor>
  );
  return (
    <AreaCard
      title="Last backup"
      area="backup"
      concerns={concerns}
      neutral={backup ? undefined : 'None yet'}
      hint={manual}
    >
      {backup?.taken && (
        <Text size="sm">
          {formatMoment(backup.taken)}, {formatSpan(backup.taken, at)} ago{!backup.problem && `, to ${backup.folder}`}
        </Text>
      )}
      {backup?.problem && (
        <Text size="sm">
          The run of {formatMoment(backup.tried)}, to {backup.folder}, went wrong: {backup.problem}
        </Text>
      )}
    </AreaCard>
  );
}

export function AlertsCard({ alertsGoTo }: Status): ReactElement {
  const test = useMutation({
    mutationFn: () => reported(api.post(`${STATUS_PATH}/testAlert`), 'The test was sent', 'The test was not sent'),
  });
  if (alertsGoTo.length === 0) {
    const off = <StatusBadge tone="caution">Off</StatusBadge>;
    return <Card title="Alerts by mail" hint="Nobody is told of trouble until SMTP_URL is set." action={off} />;
  }
  const button = (
    <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
      Send a test
    </Button>
  );
  return <Card title="Alerts by mail" hint={`They go to ${alertsGoTo.join(', ')}.`} action={button} />;
}

import { formatSpan, STATUS_PATH, type QuietSender, type Status } from '@chordae/domain/status.ts';
import { api } from '@chordae/ui/client/api.ts';
import { CardTable } from '@chordae/ui/Card.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor } from '@mantine/core';
import { lowerCase, upperFirst } from 'es-toolkit';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router';
import { formatMoment, reported } from '../shell/administration.ts';
import { AreaCard } from './AreaCard.tsx';

function To({ page, children }: { page: string; children: ReactNode }): ReactElement {
  return (
    <Anchor component={Link} to={page} inherit>
      {children}
    </Anchor>
  );
}

export function QueueCard({ jobs, concerns }: Status): ReactElement {
  const hint =
    jobs.length > 0 ? <To page="/admin/JobEntity">Open the jobs, to see causes and retry</To> : 'No job is waiting.';
  return (
    <AreaCard title="Queue" area="queue" concerns={concerns} hint={hint}>
      {jobs.length > 0 && (
        <CardTable headings={['Job', 'Running', 'Waiting', 'Failed']}>
          {jobs.map(({ kind, running, waiting, overdue, failed }) => (
            <tr key={kind}>
              <td>{upperFirst(lowerCase(kind))}</td>
              <td>{running}</td>
              <td>
                {waiting} {overdue > 0 && <StatusBadge tone="bad">{overdue} overdue</StatusBadge>}
              </td>
              <td>{failed > 0 ? <StatusBadge tone="bad">{failed} failed</StatusBadge> : 0}</td>
            </tr>
          ))}
        </CardTable>
      )}
    </AreaCard>
  );
}

export function DeliveriesCard({ undelivered: { count, latest }, concerns }: Status): ReactElement {
  const which = count > latest.length ? `The latest ${latest.length} of ${count}.` : undefined;
  const hint = count > 0 ? which : 'None has failed, or been tried for over an hour.';
  return (
    <AreaCard title="Failed deliveries" area="deliveries" concerns={concerns} hint={hint}>
      {count > 0 && (
        <CardTable headings={['Queued', 'Site', 'To', 'State', 'Study']}>
          {latest.map(({ studyId, siteName, to, hasFailed, since }, index) => (
            <tr key={index}>
              <td>{formatMoment(since)}</td>
              <td>{siteName}</td>
              <td>{to}</td>
              <td>
                <StatusBadge tone={hasFailed ? 'bad' : 'caution'}>{hasFailed ? 'Failed' : 'Retrying'}</StatusBadge>
              </td>
              <td>
                <To page={`/distributereport/${studyId}`}>Open</To>
              </td>
            </tr>
          ))}
        </CardTable>
      )}
    </AreaCard>
  );
}

function SenderAction({ id, kind, name }: QuietSender): ReactElement {
  if (kind === 'gateway') return <To page="/devicedashboard">Devices</To>;
  const forget = (): Promise<boolean> =>
    reported(api.delete(`${STATUS_PATH}/senders/${id}`), `${name} is forgotten until it sends again`, 'Not forgotten');
  return (
    <Anchor component="button" inherit aria-label={`Forget ${name}`} onClick={forget}>
      Forget
    </Anchor>
  );
}

export function SendersCard({ at, quietSenders, concerns }: Status): ReactElement {
  const hint = quietSenders.length > 0 ? 'Forget a cart that is retired.' : 'No cart or gateway has gone quiet.';
  return (
    <AreaCard title="Quiet senders" area="senders" concerns={concerns} hint={hint}>
      {quietSenders.length > 0 && (
        <CardTable headings={['Sender', 'Site', 'Last heard', 'Action']}>
          {quietSenders.map((sender) => (
            <tr key={sender.id}>
              <td>
                {sender.name} ({sender.kind})
              </td>
              <td>{sender.siteName}</td>
              <td title={formatMoment(sender.lastHeard)}>{formatSpan(sender.lastHeard, at)} ago</td>
              <td>
                <SenderAction {...sender} />
              </td>
            </tr>
          ))}
        </CardTable>
      )}
    </AreaCard>
  );
}

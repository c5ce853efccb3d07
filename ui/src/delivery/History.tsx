import { formatDateTime } from '@chordae/domain/dates.ts';
import type { DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import type { DeliveryEvent } from '@chordae/domain/entities/deliveries.ts';
import { Button, Group, Text } from '@mantine/core';
import { useMutation, type UseQueryResult } from '@tanstack/react-query';
import { Fragment, type ReactElement, type ReactNode } from 'react';
import { api } from '../client/api.ts';
import { Loaded } from '../Card.tsx';
import { toastError } from '../feedback/toast.ts';
import { DeliveryBadge } from './DeliveryBadge.tsx';
import classes from './History.module.css';

interface EntryProps {
  title: string;
  status: DeliveryStatus;
  /** Quiet words after the title. */
  notes?: (string | null)[];
  isCurrent: boolean;
  events: DeliveryEvent[];
  /** What an event of each status begins with. */
  wording: Partial<Record<DeliveryStatus, string>>;
  timeZone: string;
  buttons: ReactNode;
  children?: ReactNode;
}

/** One thing that was sent, and what became of it. */
export function HistoryEntry(props: EntryProps): ReactElement {
  const { title, status, notes = [], isCurrent, events, wording, timeZone, buttons, children } = props;
  const describe = ({ status: then, detail, times }: DeliveryEvent): string =>
    [wording[then], detail, times > 1 && `(${times} attempts)`].filter(Boolean).join(' ');
  return (
    <section className={classes.message} aria-label={title}>
      <Group gap={8} wrap="nowrap">
        <DeliveryBadge status={status} />
        <Text size="xs" fw={isCurrent ? 600 : undefined}>
          {title}
        </Text>
        <Text fz={12} c="dimmed" flex={1}>
          {[...notes, !isCurrent && 'superseded'].filter(Boolean).join(' · ')}
        </Text>
        {buttons}
      </Group>
      <dl className={classes.events}>
        {events.map((event, index) => (
          <Fragment key={index}>
            <dt>{formatDateTime(event.at, timeZone)}</dt>
            <dd>{describe(event)}</dd>
          </Fragment>
        ))}
      </dl>
      {children}
    </section>
  );
}

export function ResendButton({ path, failure }: { path: string; failure: string }): ReactElement {
  const resend = useMutation({ mutationFn: () => api.post(path), onError: (error) => toastError(failure, error) });
  return (
    <Button variant="default" size="compact-xs" flex="none" loading={resend.isPending} onClick={() => resend.mutate()}>
      Resend
    </Button>
  );
}

interface ListProps<Item> {
  query: UseQueryResult<Item[]>;
  children: (item: Item) => ReactNode;
}

export function HistoryList<Item>({ query, children }: ListProps<Item>): ReactElement {
  const nothing = (
    <Text size="xs" c="dimmed">
      Nothing has been sent yet.
    </Text>
  );
  return (
    <div>
      <Loaded query={query}>{(items) => (items.length > 0 ? items.map(children) : nothing)}</Loaded>
    </div>
  );
}

import { isRefusal } from '@chordae/domain/errors.ts';
import { ErrorState, LoadingState } from './feedback/States.tsx';
import { Group, Stack, Text, Title } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import classes from './Card.module.css';

interface Props {
  title: string;
  hint?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Card({ title, hint, action, children }: Props): ReactElement {
  return (
    <section className={classes.card} aria-label={title}>
      <Group align="start" wrap="nowrap" gap={8}>
        <div style={{ flex: 1 }}>
          <Title order={2} size="h4">
            {title}
          </Title>
          {hint && (
            <Text size="xs" c="dimmed">
              {hint}
            </Text>
          )}
        </div>
        {action}
      </Group>
      {children}
    </section>
  );
}

/** Two columns of cards, which become one on a narrow screen. */
export function CardColumns({ left, right }: { left: ReactNode; right: ReactNode }): ReactElement {
  return (
    <div className={classes.columns}>
      <Stack gap={12}>{left}</Stack>
      <Stack gap={12}>{right}</Stack>
    </div>
  );
}

export function CardTable({ headings, children }: { headings: string[]; children: ReactNode }): ReactElement {
  return (
    <table>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th key={heading}>{heading}</th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

/** The query's data once it is there, and its loading or error state until then. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}): ReactNode {
  // A refusal means that what was loaded is no longer the user's to see.
  if (query.data !== undefined && !isRefusal(query.error)) return children(query.data);
  if (!query.error) return <LoadingState />;
  if (isRefusal(query.error)) return <ErrorState title="This cannot be shown" error={query.error} />;
  return <ErrorState error={query.error} onRetry={query.refetch} />;
}

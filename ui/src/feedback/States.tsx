import { Button, Loader, Stack, Text } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { explain } from '../client/api.ts';

function Centred({ children, role }: { children: ReactNode; role?: string }): ReactElement {
  return (
    <Stack align="center" justify="center" gap={6} h="100%" mih={160} p="lg" ta="center" role={role}>
      {children}
    </Stack>
  );
}

export function LoadingState({ label = 'Loading…' }: { label?: string }): ReactElement {
  return (
    <Centred role="status">
      <Loader size="sm" />
      <Text size="xs" c="dimmed">
        {label}
      </Text>
    </Centred>
  );
}

interface EmptyProps {
  title: string;
  icon?: ReactNode;
  children?: ReactNode;
}

export function EmptyState({ title, icon, children }: EmptyProps): ReactElement {
  return (
    <Centred>
      <Text c="dimmed" component="div">
        {icon}
      </Text>
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <Text size="xs" c="dimmed" maw={460} component="div">
        {children}
      </Text>
    </Centred>
  );
}

interface ErrorProps {
  title?: string;
  error: unknown;
  onRetry?: () => unknown;
}

export function ErrorState({ title = 'An unexpected error occurred:', error, onRetry }: ErrorProps): ReactElement {
  return (
    <Centred role="alert">
      <IconAlertTriangle size={28} stroke={1.5} color="var(--bad)" />
      <Text size="sm" fw={600}>
        {title}
      </Text>
      <Text size="xs" c="dimmed" maw={460}>
        {explain(error)}
      </Text>
      {onRetry && (
        <Button variant="default" mt={6} onClick={() => void onRetry()}>
          Try again
        </Button>
      )}
    </Centred>
  );
}

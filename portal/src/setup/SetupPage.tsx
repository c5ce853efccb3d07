import type { DemoSignIn } from '@chordae/domain/setup.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Button, Divider, Group, Text } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useLinkSecrets } from '../accounts/link-secrets.ts';
import { PublicPage } from '../shell/PublicPage.tsx';
import { DemoSignIns } from './DemoSignIns.tsx';
import { SetupForm } from './SetupForm.tsx';

export default function SetupPage(): ReactElement {
  const token = useLinkSecrets().get('token') ?? '';
  const link = useQuery({
    queryKey: ['setup', token],
    queryFn: () => api.post('/api/setup/check', { token }).then(() => true),
    staleTime: Infinity,
  });
  const demo = useMutation({ mutationFn: () => api.post<DemoSignIn[]>('/api/setup/demo', { token }) });
  if (demo.data) return <DemoSignIns signIns={demo.data} />;
  if (link.error) {
    return (
      <PublicPage title="Set-up is closed">
        <Text size="sm" c="dimmed" mb="md">
          {explain(link.error)}
        </Text>
        <Button component={Link} to="/login" size="sm">
          Go to Login
        </Button>
      </PublicPage>
    );
  }
  if (link.isPending) return <LoadingState />;
  return (
    <PublicPage title="Set up this installation" width={760}>
      <SetupForm token={token} />
      <Divider my="md" color="var(--line)" />
      <Group justify="space-between" wrap="nowrap">
        <Text size="xs" c={demo.error ? 'var(--bad)' : 'dimmed'}>
          {demo.error
            ? explain(demo.error)
            : 'Only looking? Fill this installation with two sites, staff and synthetic echoes instead.'}
        </Text>
        <Button variant="default" flex="none" loading={demo.isPending} onClick={() => demo.mutate()}>
          Load the demo clinic
        </Button>
      </Group>
    </PublicPage>
  );
}

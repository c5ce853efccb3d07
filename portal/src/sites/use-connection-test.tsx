import { api, explain } from '@chordae/ui/client/api.ts';
import { Button, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';

/** For a call that answers `{problem}`. */
export function useConnectionTest(path: string): { button: ReactNode; verdict: ReactNode; forget: () => void } {
  const test = useMutation({ mutationFn: () => api.post<{ problem: string | null }>(path) });
  const problem = test.error ? explain(test.error) : test.data?.problem;
  return {
    forget: test.reset,
    button: (
      <Button variant="default" loading={test.isPending} onClick={() => test.mutate()}>
        Test Connection
      </Button>
    ),
    verdict: problem !== undefined && (
      <Text size="xs" role="status" c={problem ? 'var(--bad)' : 'var(--good)'}>
        {problem ?? 'It can be reached.'}
      </Text>
    ),
  };
}

import { api, explain } from '@chordae/ui/api.ts';
import { Anchor, Button, Group, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useAnswer } from '../shell/administration.ts';

/** An outside service's name, which leads to its settings, and whether it answers. */
export function ConnectionTest({ entity, id }: { entity: string; id: string }): ReactElement {
  const path = `/api/entity/${entity}/${id}`;
  const name = useAnswer<{ name: string }>(path).data?.name;
  const test = useMutation({ mutationFn: () => api.post<{ problem: string | null }>(`${path}/test`) });
  const problem = test.error ? explain(test.error) : test.data?.problem;
  return (
    <Group gap={8} wrap="nowrap">
      <Anchor component={Link} to={`/admin/${entity}/edit/${id}`} size="xs" flex="none">
        {name}
      </Anchor>
      <Text size="xs" flex={1} role="status" c={problem ? 'var(--bad)' : 'var(--good)'}>
        {problem === null ? 'It can be reached.' : problem}
      </Text>
      <Button
        variant="default"
        flex="none"
        aria-label={`Test ${name}`}
        loading={test.isPending}
        onClick={() => test.mutate()}
      >
        Test Connection
      </Button>
    </Group>
  );
}

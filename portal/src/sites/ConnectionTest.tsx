import { Anchor, Box, Group } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useAnswer } from '../shell/administration.ts';
import { useConnectionTest } from './use-connection-test.tsx';

/** An outside service's name, which leads to its settings, and whether it answers. */
export function ConnectionTest({ entity, id }: { entity: string; id: string }): ReactElement {
  const path = `/api/entity/${entity}/${id}`;
  const name = useAnswer<{ name: string }>(path).data?.name;
  const { button, verdict } = useConnectionTest(`${path}/test`);
  return (
    <Group gap={8} wrap="nowrap" role="group" aria-label={name}>
      <Anchor component={Link} to={`/admin/${entity}/edit/${id}`} size="xs" flex="none">
        {name}
      </Anchor>
      <Box flex={1}>{verdict}</Box>
      {button}
    </Group>
  );
}

import { formatCount } from '@chordae/domain/counts.ts';
import { Button, Group, Text } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import classes from './DataTable.module.css';
import type { Selection } from './selection.ts';

export function BulkBar({ selection, children }: { selection: Selection; children: ReactNode }): ReactElement {
  const { count, totalCount, selectAll, clear } = selection;
  return (
    <Group gap={8} className={classes.bulk} role="toolbar" aria-label="Selected items">
      <Text size="xs" fw={600} role="status">
        {count === 1 ? '1 item is selected' : `${formatCount(count)} items are selected`}
      </Text>
      {count < totalCount && (
        <Button variant="subtle" onClick={selectAll}>
          Select all {formatCount(totalCount)} items
        </Button>
      )}
      <Button variant="subtle" color="gray" mr="auto" onClick={clear}>
        Cancel
      </Button>
      {children}
    </Group>
  );
}

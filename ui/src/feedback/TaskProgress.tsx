import { Group, Progress, Stack, Text } from '@mantine/core';
import type { ReactElement } from 'react';

interface Props {
  label: string;
  done: number;
  /** 0 while it is not known. */
  total: number;
  /** In place of "3 of 10". */
  figures?: string;
}

export function TaskProgress({ label, done, total, figures = `${done} of ${total}` }: Props): ReactElement {
  return (
    <Stack gap={6} py="xs">
      <Group justify="space-between" gap="xs" wrap="nowrap">
        <Text size="xs" role="status">
          {label}
        </Text>
        <Text size="xs" c="dimmed" style={{ fontVariantNumeric: 'tabular-nums' }}>
          {total > 0 && figures}
        </Text>
      </Group>
      <Progress aria-label={label} value={total > 0 ? (100 * done) / total : 100} animated={total === 0} />
    </Stack>
  );
}

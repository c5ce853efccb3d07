import { formatCount } from '@chordae/domain/counts.ts';
import { ActionIcon, Group, Text } from '@mantine/core';
import { IconChevronLeft, IconChevronRight, IconChevronsLeft, IconChevronsRight, type Icon } from '@tabler/icons-react';
import { useEffect, type ReactElement, type ReactNode } from 'react';

interface Props {
  pageNo: number;
  pageSize: number;
  /** Undefined while it is being counted. */
  totalCount: number | undefined;
  /** What is being counted: one, and many. */
  nouns: [string, string];
  onPage: (pageNo: number) => void;
  /** Said after the count. */
  children?: ReactNode;
}

export function Paginator({ pageNo, pageSize, totalCount, nouns, onPage, children }: Props): ReactElement {
  const pages = totalCount === undefined ? pageNo : Math.max(1, Math.ceil(totalCount / pageSize));
  useEffect(() => {
    if (pageNo > pages) onPage(pages);
  }, [pageNo, pages, onPage]);
  const step = (label: string, StepIcon: Icon, to: number): ReactElement => (
    <ActionIcon
      aria-label={label}
      bg="transparent"
      disabled={to === pageNo || to < 1 || to > pages}
      onClick={() => onPage(to)}
    >
      <StepIcon size={16} />
    </ActionIcon>
  );
  return (
    <Group gap={2}>
      <Text size="xs" c="dimmed" mr="auto" role="status">
        {totalCount === undefined ? 'Counting…' : `${formatCount(totalCount)} ${nouns[totalCount === 1 ? 0 : 1]}`}
        {children}
      </Text>
      {step('First page', IconChevronsLeft, 1)}
      {step('Previous page', IconChevronLeft, pageNo - 1)}
      <Text size="xs" px={8}>
        {pageNo} of {totalCount === undefined ? '…' : pages}
      </Text>
      {step('Next page', IconChevronRight, pageNo + 1)}
      {step('Last page', IconChevronsRight, pages)}
    </Group>
  );
}

import type { Page } from '@chordae/ui/client/api.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Box, Tabs } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { useAnswer } from './administration.ts';

export interface Tab {
  key: string;
  label: string;
  /** A list of things that wait for the reader, whose length is shown. */
  waitingAt?: string;
  content: ReactNode;
}

function Waiting({ path }: { path: string }): ReactNode {
  const count = useAnswer<Page<unknown>>(path, { pageSize: 1 }).data?.totalCount;
  return count ? <StatusBadge tone="caution">{count}</StatusBadge> : null;
}

export function DashboardTabs({
  tabs,
  chosen,
  onChoose,
  beside,
}: {
  tabs: Tab[];
  chosen?: string | null;
  onChoose: (key: string) => void;
  /** At the right-hand end of the tabs. */
  beside?: ReactNode;
}): ReactElement {
  const shown = tabs.find(({ key }) => key === chosen) ?? (tabs[0] as Tab);
  const column = { display: 'flex', flex: 1, flexDirection: 'column', gap: 10, minHeight: 0 } as const;
  return (
    <Tabs value={shown.key} onChange={(key) => onChoose(key as string)} style={column} pos="relative">
      <Tabs.List>
        {tabs.map(({ key, label, waitingAt }) => (
          <Tabs.Tab key={key} value={key} fz="xs" h={34} rightSection={waitingAt && <Waiting path={waitingAt} />}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      <Box pos="absolute" top={-1} right={0}>
        {beside}
      </Box>
      <Tabs.Panel key={shown.key} value={shown.key} style={column}>
        {shown.content}
      </Tabs.Panel>
    </Tabs>
  );
}

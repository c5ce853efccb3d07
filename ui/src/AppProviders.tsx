import '@fontsource-variable/inter/wght.css';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './base.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { Contained } from './feedback/Contained.tsx';
import { queryClient } from './client/query-client.ts';
import { cssVariables, theme } from './theme.ts';

interface Props {
  children: ReactNode;
  /** Images are always read on dark, whatever the user chose for the portal. */
  reading?: boolean;
}

export function AppProviders({ children, reading = false }: Props): ReactElement {
  return (
    <MantineProvider
      theme={theme}
      cssVariablesResolver={cssVariables}
      defaultColorScheme="dark"
      forceColorScheme={reading ? 'dark' : undefined}
    >
      <QueryClientProvider client={queryClient}>
        <Notifications position="bottom-right" autoClose={5000} />
        <Contained loading={null}>{children}</Contained>
      </QueryClientProvider>
    </MantineProvider>
  );
}

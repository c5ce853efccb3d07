import 'graphiql/graphiql.css';
import { api } from '@chordae/ui/client/api.ts';
import { useComputedColorScheme } from '@mantine/core';
import { GraphiQL } from 'graphiql';
import type { ReactElement } from 'react';
import classes from '../Admin.module.css';
import { AdminPage } from '../AdminPage.tsx';

const EXAMPLE = `# Ctrl+Enter runs it, with your rights.
# What you read is audited.
{
  countSites
  sites(take: 10) {
    siteName
    aETitle
  }
}
`;

// A query may name a patient, so GraphiQL's history is kept in memory and not on a shared computer's disk.
const kept = new Map<string, string>();
const storage = {
  getItem: (key: string): string | null => kept.get(key) ?? null,
  setItem: (key: string, value: string): void => void kept.set(key, value),
  removeItem: (key: string): void => void kept.delete(key),
  clear: (): void => kept.clear(),
  get length(): number {
    return kept.size;
  },
};

const fetcher = (operation: object): Promise<object> => api.post('/api/graphql', operation);

export default function GraphiqlPage(): ReactElement {
  const scheme = useComputedColorScheme();
  return (
    <AdminPage title="GraphiQL">
      <div className={classes.tool}>
        <GraphiQL
          fetcher={fetcher}
          defaultQuery={EXAMPLE}
          storage={storage}
          forcedTheme={scheme}
          isHeadersEditorEnabled={false}
        />
      </div>
    </AdminPage>
  );
}

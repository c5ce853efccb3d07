import { api, type Page, type Parameters } from '@chordae/ui/client/api.ts';
import { DataTable, type Column, type Sorting } from '@chordae/ui/tables/DataTable.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { SearchBox } from '@chordae/ui/tables/SearchBox.tsx';
import { useSelection } from '@chordae/ui/tables/selection.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Group } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement, type ReactNode } from 'react';
import { ADMINISTRATION } from './administration.ts';
import { chosenRows, type Chosen } from './chosen-rows.ts';

const PAGE_SIZE = 20;

interface Props<Item> {
  label: string;
  nouns: [string, string];
  path: string;
  filters?: Parameters;
  columns: Column<Item>[];
  /** The order until a header is clicked. Without it the newest come first. */
  orderBy?: string;
  /** Beside the search box. */
  tools?: ReactNode;
  /** Makes the rows selectable. */
  bulkActions?: (chosen: Chosen) => ReactNode;
  /** Said when the list is empty with no search or filter to blame. */
  whenEmpty: string;
  refetchInterval?: number;
  /** What its query's key begins with, for a list that the hub keeps fresh. */
  keptUnder?: string;
}

/** One of the dashboards' lists, with its search, order, pages and selection. */
export function PagedList<Item extends { id: string }>(props: Props<Item>): ReactElement {
  const { label, nouns, path, filters = {}, columns, tools, bulkActions, whenEmpty, refetchInterval } = props;
  const [searchStr, setSearch] = useState('');
  const [sorting, setSorting] = useState<Sorting | null>(null);
  const conditions = { ...filters, searchStr: searchStr || undefined };
  const listKey = JSON.stringify([conditions, sorting]);
  const [place, setPlace] = useState({ listKey, pageNo: 1 });
  const pageNo = place.listKey === listKey ? place.pageNo : 1;
  const parameters = { ...conditions, orderBy: props.orderBy, ...sorting, pageNo, pageSize: PAGE_SIZE };
  const { data, error, refetch } = useQuery({
    queryKey: [props.keptUnder ?? ADMINISTRATION, path, parameters],
    queryFn: () => api.get<Page<Item>>(path, parameters),
    placeholderData: keepPreviousData,
    staleTime: 0,
    refetchInterval,
  });
  const selection = useSelection(conditions, data?.totalCount ?? 0);

  function state(): ReactElement | undefined {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) return <LoadingState />;
    if (data.totalCount > 0) return undefined;
    if (!searchStr) return <EmptyState title={`No ${nouns[1]}`}>{whenEmpty}</EmptyState>;
    return <EmptyState title={`No ${nouns[0]} matches`}>Try fewer words.</EmptyState>;
  }

  return (
    <>
      <Group gap={8}>
        <SearchBox w={260} placeholder={`Search ${nouns[1]}`} value={searchStr} onChange={setSearch} />
        {tools}
      </Group>
      <DataTable
        label={label}
        columns={columns}
        items={error ? [] : (data?.data ?? [])}
        sorting={sorting}
        onSort={setSorting}
        selection={bulkActions && selection}
        bulkActions={bulkActions?.(chosenRows(selection, path, conditions, nouns[1]))}
        state={state()}
        footer={
          data && (
            <Paginator
              pageNo={pageNo}
              pageSize={PAGE_SIZE}
              totalCount={data.totalCount}
              nouns={nouns}
              onPage={(next) => setPlace({ listKey, pageNo: next })}
            />
          )
        }
      />
    </>
  );
}

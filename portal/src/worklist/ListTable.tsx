import { api, type Page, type Parameters } from '@chordae/ui/client/api.ts';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { useSelection } from '@chordae/ui/tables/selection.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { Text } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useEffect, useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { chosenRows, type Chosen } from '../shell/chosen-rows.ts';
import { useDialogsClosed } from './ActionsMenu.tsx';
import { hasFilters, type ChangeList, type ListState } from './list-state.ts';
import { useSteadyRows } from './steady-rows.ts';

const PAGE_SIZE = 20;
const NO_ROWS: never[] = [];
/** The row that was last opened, to come back to. */
let openedId: string | undefined;

interface Props<Item> {
  label: string;
  nouns: [string, string];
  path: string;
  conditions: Parameters;
  columns: Column<Item>[];
  minWidth?: number;
  state: ListState;
  onChange: ChangeList;
  pathOf: (item: Item) => string;
  /** The user seems about to open it. */
  onApproach?: (item: Item) => void;
  bulkActions?: (chosen: Chosen) => ReactNode;
  /** Shown when no search or filter is to blame. */
  whenEmpty: ReactElement;
}

/** A live list of studies or patients, whose page and order are in the address. */
export function ListTable<Item extends { id: string }>(props: Props<Item>): ReactElement {
  const { label, nouns, path, conditions, state, onChange, pathOf, onApproach, bulkActions, whenEmpty } = props;
  const navigate = useNavigate();
  const parameters = { ...conditions, ...state.sorting, pageNo: state.pageNo, pageSize: PAGE_SIZE };
  const { data, error, refetch, isPlaceholderData } = useQuery({
    queryKey: ['studies', path, parameters],
    queryFn: () => api.get<Page<Item>>(path, parameters),
    placeholderData: keepPreviousData,
    // A study becomes overdue with nothing written.
    refetchInterval: state.queue === 'overdue' && 60_000,
  });
  const [isPointedAt, setPointedAt] = useState(false);
  const listKey = JSON.stringify([parameters, isPlaceholderData, useDialogsClosed()]);
  const { items, gone, isWaiting } = useSteadyRows((!error && data?.data) || NO_ROWS, listKey, isPointedAt);
  const selection = useSelection(conditions, data?.totalCount ?? 0);

  const hasRows = items.length > 0;
  useEffect(() => {
    if (hasRows && document.activeElement?.tagName !== 'INPUT')
      document.querySelector<HTMLElement>('tr[aria-current] a')?.focus();
  }, [hasRows]);

  function tableState(): ReactElement | undefined {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) return <LoadingState />;
    if (hasRows || data.totalCount > 0) return undefined;
    if (!state.search && !hasFilters(state.filters)) return whenEmpty;
    return (
      <EmptyState title={`No ${nouns[0]} matches`} icon={<IconSearch size={32} stroke={1.3} />}>
        Try fewer words, or clear the filters{state.queue && ' and the queue'}.
      </EmptyState>
    );
  }

  function open(event: MouseEvent, item: Item): void {
    const control = (event.target as Element).closest('a, button');
    if (control instanceof HTMLButtonElement || (!control && !getSelection()?.isCollapsed)) return;
    openedId = item.id;
    if (!control) void navigate(pathOf(item));
  }

  return (
    <DataTable
      label={label}
      columns={props.columns}
      minWidth={props.minWidth}
      items={items}
      sorting={state.sorting}
      onSort={(sorting) => onChange({ sorting })}
      bodyProps={{ onPointerOver: () => setPointedAt(true), onPointerLeave: () => setPointedAt(false) }}
      rowProps={(item) => ({
        'aria-current': item.id === openedId || undefined,
        style: { cursor: 'pointer', opacity: gone.has(item.id) ? 0.5 : undefined },
        onClick: (event) => open(event, item),
        onPointerEnter: () => onApproach?.(item),
        onFocus: () => onApproach?.(item),
      })}
      selection={bulkActions && selection}
      bulkActions={bulkActions?.(chosenRows(selection, path, { ...conditions, idsOnly: true }, nouns[1]))}
      state={tableState()}
      footer={
        data && (
          <Paginator
            pageNo={state.pageNo}
            pageSize={PAGE_SIZE}
            totalCount={data.totalCount}
            nouns={nouns}
            onPage={(pageNo) => onChange({ pageNo })}
          >
            {isWaiting && (
              <Text component="span" inherit c="var(--accent)" ml="md">
                The list has changed. It updates when the pointer leaves the rows.
              </Text>
            )}
          </Paginator>
        )
      }
    />
  );
}

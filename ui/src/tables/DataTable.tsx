import { Checkbox, UnstyledButton } from '@mantine/core';
import { IconArrowDown, IconArrowUp } from '@tabler/icons-react';
import type { HTMLAttributes, KeyboardEvent, ReactElement, ReactNode } from 'react';
import { BulkBar } from './BulkBar.tsx';
import classes from './DataTable.module.css';
import type { Selection } from './selection.ts';

export interface Column<Item> {
  label: string;
  /** What an abbreviated label stands for. */
  meaning?: string;
  /** The header is there for screen readers only. */
  unlabelled?: true;
  /** What the list call orders by. Without it the column does not sort. */
  orderBy?: string;
  /** Columns without one share what is left. */
  width?: number | `${number}%`;
  cell: (item: Item) => ReactNode;
}

export interface Sorting {
  orderBy: string;
  descending: boolean;
}

interface Props<Item> {
  label: string;
  columns: Column<Item>[];
  items: Item[];
  sorting?: Sorting | null;
  onSort?: (sorting: Sorting | null) => void;
  rowProps?: (item: Item) => HTMLAttributes<HTMLTableRowElement>;
  bodyProps?: HTMLAttributes<HTMLTableSectionElement>;
  /** In pixels, for a table whose columns are narrower than most. */
  minWidth?: number;
  /** From `useSelection`. Rows then have a box to tick, and ticked rows bring up the bar with `bulkActions`. */
  selection?: Selection;
  bulkActions?: ReactNode;
  /** A loading, empty or error state, under the header. */
  state?: ReactNode;
  footer?: ReactNode;
}

/** On a narrower screen the table scrolls sideways. */
const MIN_AVERAGE_COLUMN_WIDTH = 100;

/** Descending, ascending, unsorted. */
export function nextSorting(current: Sorting | null | undefined, orderBy: string): Sorting | null {
  if (current?.orderBy !== orderBy) return { orderBy, descending: true };
  return current.descending ? { orderBy, descending: false } : null;
}

function moveBetweenRows(event: KeyboardEvent): void {
  const row = (event.target as Element).closest('tr');
  const neighbour = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
  if (!neighbour) return;
  event.preventDefault();
  neighbour.querySelector<HTMLElement>(event.target instanceof HTMLInputElement ? 'input' : 'a, button')?.focus();
}

function Tick({ label, ids, selection }: { label: string; ids: string[]; selection: Selection }): ReactElement {
  const selected = ids.filter(selection.has).length;
  const isWhole = selected > 0 && selected === ids.length;
  return (
    <Checkbox
      aria-label={label}
      checked={isWhole}
      indeterminate={selected > 0 && !isWhole}
      disabled={ids.length === 0}
      onChange={() => selection.set(ids, !isWhole)}
    />
  );
}

export function DataTable<Item extends { id: string }>(props: Props<Item>): ReactElement {
  const { label, columns, items, sorting, onSort, rowProps, selection, bulkActions, state, footer } = props;
  const [SortIcon, order] = sorting?.descending
    ? [IconArrowDown, 'descending' as const]
    : [IconArrowUp, 'ascending' as const];
  const minWidth = props.minWidth ?? columns.length * MIN_AVERAGE_COLUMN_WIDTH;
  return (
    <div className={classes.frame}>
      <div className={classes.scroller}>
        <table
          className={classes.table}
          aria-label={label}
          style={{ minWidth }}
          data-crowded={columns.length > 12 || undefined}
        >
          <thead>
            <tr>
              {selection && (
                <th className={classes.tick}>
                  <Tick label="Select this page" ids={items.map(({ id }) => id)} selection={selection} />
                </th>
              )}
              {columns.map(({ label: heading, meaning, unlabelled, orderBy, width }) => {
                const isSorted = orderBy !== undefined && sorting?.orderBy === orderBy;
                return (
                  <th key={heading} style={{ width }} aria-label={heading} aria-sort={isSorted ? order : undefined}>
                    {orderBy && onSort ? (
                      <UnstyledButton className={classes.sorter} onClick={() => onSort(nextSorting(sorting, orderBy))}>
                        <span title={meaning ?? heading}>{heading}</span>
                        {isSorted && <SortIcon size={13} />}
                      </UnstyledButton>
                    ) : (
                      !unlabelled && <span title={meaning}>{heading}</span>
                    )}
                  </th>
                );
              })}
            </tr>
          </thead>
          <tbody onKeyDown={moveBetweenRows} {...props.bodyProps}>
            {items.map((item) => (
              <tr key={item.id} aria-selected={selection?.has(item.id)} {...rowProps?.(item)}>
                {selection && (
                  <td onClick={(event) => event.stopPropagation()}>
                    <Tick label="Select row" ids={[item.id]} selection={selection} />
                  </td>
                )}
                {columns.map((column) => {
                  const content = column.cell(item);
                  return (
                    <td key={column.label} title={typeof content === 'string' ? content : undefined}>
                      {content}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
        {state && <div className={classes.state}>{state}</div>}
      </div>
      {selection && selection.count > 0 && <BulkBar selection={selection}>{bulkActions}</BulkBar>}
      {footer && <div className={classes.footer}>{footer}</div>}
    </div>
  );
}

import { formatCount, plural } from '@chordae/domain/counts.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { sortPath, targetOf } from '@chordae/domain/entities/model/relations.ts';
import { entityHeading, fieldLabel, listedFields } from '@chordae/domain/entities/model/wording.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { DataTable, type Column } from '@chordae/ui/tables/DataTable.tsx';
import { Paginator } from '@chordae/ui/tables/Paginator.tsx';
import { usePreference } from '@chordae/ui/accounts/preference.ts';
import { RowMenu, type RowAction } from '@chordae/ui/tables/RowMenu.tsx';
import { useSelection } from '@chordae/ui/tables/selection.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { ActionIcon, Box, Button, Group, NativeSelect } from '@mantine/core';
import { IconPencil, IconPlus, IconRefresh, IconTrash } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { Link, useNavigate } from 'react-router';
import { AdminPage } from '../AdminPage.tsx';
import { adminPath, refreshAll, useMay, useTimeZone, type Item, type Titles } from '../records.ts';
import { Value } from '../Value.tsx';
import { deleteQuestion, noun } from './deleting.ts';
import { ExportButton } from './ExportButton.tsx';
import { conditionsOf, useListState } from './list-state.ts';
import { Toolbar } from './Toolbar.tsx';
import { usePage } from './use-page.ts';

const PAGE_SIZES = ['10', '20', '50', '100'];
const WIDTHS: Partial<Record<Field['kind'], Column<Item>['width']>> = { instant: 135, date: 105, longText: '26%' };
const LONG_TITLES: Partial<Record<string, Column<Item>['width']>> = { StudyEntity: '27%', PatientEntity: '18%' };

/** Room for a heading and its sort arrow. */
const widthOf = (label: string): number => 32 + Math.ceil(6.6 * label.length);

interface Props {
  entity: Entity;
  title?: string;
  /** Fields by name, or columns of the page's own. */
  columns?: (string | Column<Item>)[];
  filters?: string[];
  rowActions?: (item: Item) => (RowAction | false)[];
  /** The entity whose pages show a row, where it is not the listed one. */
  pagesOf?: (item: Item) => Entity;
  create?: { label: string; onClick: () => void };
  /** More buttons for the toolbar, and what goes between it and the table. */
  tools?: ReactNode;
  children?: ReactNode;
  refetchInterval?: number;
}

function fieldColumn(entity: Entity, name: string, titles: Titles, zoneOf: (siteId: unknown) => string): Column<Item> {
  const field = entity.fields[name] as Field;
  const label = fieldLabel(name, field);
  const isNarrow = ['boolean', 'integer', 'number'].includes(field.kind);
  return {
    label,
    orderBy: sortPath(entity, name),
    width: LONG_TITLES[targetOf(field)?.name ?? ''] ?? (isNarrow ? widthOf(label) : WIDTHS[field.kind]),
    cell: (item) => <Value field={field} value={item[name]} titles={titles} timeZone={zoneOf(item.siteId)} />,
  };
}

export function EntityList({
  entity,
  columns = listedFields(entity),
  pagesOf = () => entity,
  ...page
}: Props): ReactElement {
  const [navigate, may, zoneOf] = [useNavigate(), useMay(), useTimeZone()];
  const [ask, dialog] = useConfirm();
  const [state, change] = useListState(entity);
  const [chosenSize, chooseSize] = usePreference('adminPageSize');
  const pageSize = Number(chosenSize ?? PAGE_SIZES[0]);
  const selector = {
    conditions: conditionsOf(entity, state.filters, zoneOf()),
    searchStr: state.search,
    timeZone: zoneOf(),
  };
  const paging = { ...state.sorting, pageNo: state.page + 1, pageSize };
  const options = { enabled: chosenSize !== undefined, refetchInterval: page.refetchInterval };
  const { data, totalCount, error, refetch } = usePage(entity, selector, paging, options);
  const selection = useSelection(selector, totalCount ?? 0);
  const selected = { ...('excludedIds' in selection.chosen && selector), ...selection.chosen };
  const nouns: [string, string] = [noun(entity), plural(noun(entity))];
  const create = page.create ?? { label: 'Create', onClick: () => void navigate(adminPath(entity, 'create')) };

  const actionsOf = (item: Item): (RowAction | false)[] => [
    item.actions.includes('update') && {
      label: 'Edit',
      icon: IconPencil,
      onClick: () => void navigate(adminPath(pagesOf(item), 'edit', item.id)),
    },
    ...(page.rowActions?.(item) ?? []),
    item.actions.includes('delete') && {
      label: 'Delete',
      icon: IconTrash,
      destructive: true,
      onClick: () =>
        ask(
          deleteQuestion(
            entity,
            { ids: [item.id] },
            data?.titles[item.id] || `this ${nouns[0]}`,
            false,
            selection.clear,
          ),
        ),
    },
  ];
  const actions: Column<Item> = {
    label: 'Actions',
    unlabelled: true,
    width: 92,
    cell: (item) => (
      <Group gap={4} wrap="nowrap">
        <Button
          component={Link}
          to={adminPath(pagesOf(item), 'view', item.id)}
          size="compact-xs"
          variant="light"
          fz={12}
        >
          View
        </Button>
        <RowMenu actions={actionsOf(item)} />
      </Group>
    ),
  };

  function tableState(): ReactElement | undefined {
    if (error) return <ErrorState error={error} onRetry={refetch} />;
    if (!data) return <LoadingState />;
    if (totalCount !== 0) return undefined;
    if (!state.search && selector.conditions.length === 0) return <EmptyState title={`No ${nouns[1]}`} />;
    return <EmptyState title={`No ${nouns[0]} matches`}>Try fewer words, or clear the filters.</EmptyState>;
  }

  const several = `${formatCount(selection.count)} ${nouns[selection.count === 1 ? 0 : 1]}`;
  return (
    <AdminPage title={page.title ?? plural(entityHeading(entity))}>
      <Toolbar
        entity={entity}
        fields={page.filters ?? columns.filter((column) => typeof column === 'string')}
        state={state}
        onChange={change}
      >
        <ActionIcon aria-label="Refresh" onClick={() => void refreshAll()}>
          <IconRefresh size={17} />
        </ActionIcon>
        {page.tools}
        <ExportButton entity={entity} selector={selector} label="Export all" />
        {may(entity, 'create') && (
          <Button leftSection={<IconPlus size={15} />} onClick={create.onClick}>
            {create.label}
          </Button>
        )}
      </Toolbar>
      {page.children}
      <DataTable
        label={plural(entityHeading(entity))}
        columns={[
          ...columns.map((column) =>
            typeof column === 'string' ? fieldColumn(entity, column, data?.titles ?? {}, zoneOf) : column,
          ),
          actions,
        ]}
        items={error ? [] : (data?.data ?? [])}
        sorting={state.sorting}
        onSort={(sorting) => change({ sorting })}
        selection={selection}
        bulkActions={
          <>
            <ExportButton entity={entity} selector={selected} label="Export" />
            {may(entity, 'delete') && (
              <Button
                color="red"
                variant="light"
                onClick={() => ask(deleteQuestion(entity, selected, several, true, selection.clear))}
              >
                Delete
              </Button>
            )}
          </>
        }
        state={tableState()}
        footer={
          data && (
            <Group gap="sm">
              <Box flex={1}>
                <Paginator
                  pageNo={state.page + 1}
                  pageSize={pageSize}
                  totalCount={totalCount}
                  nouns={nouns}
                  onPage={(pageNo) => change({ page: pageNo - 1 })}
                />
              </Box>
              <NativeSelect
                aria-label="Rows on a page"
                data={PAGE_SIZES.map((value) => ({ value, label: `${value} rows` }))}
                value={pageSize}
                onChange={({ currentTarget }) => [chooseSize(currentTarget.value), change({})]}
              />
            </Group>
          )
        }
      />
      {dialog}
    </AdminPage>
  );
}

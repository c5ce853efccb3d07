import { queryClient } from '@chordae/ui/client/query-client.ts';
import { SearchBox } from '@chordae/ui/tables/SearchBox.tsx';
import { ActionIcon, Button, Group, Pill, Tooltip } from '@mantine/core';
import { IconRefresh } from '@tabler/icons-react';
import type { ReactElement, ReactNode } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { FilterMenu } from './FilterMenu.tsx';
import { describeFilters, FilterButton } from './FilterButton.tsx';
import type { ChangeList, FilterDefinition, Filters, ListState } from './list-state.ts';
import { siteFilter } from './site-filter.ts';

interface Props {
  definitions: FilterDefinition[];
  state: ListState;
  onChange: ChangeList;
  onSaveDefault?: (filters: Filters) => void;
  children?: ReactNode;
}

export function ListToolbar({ definitions, state, onChange, onSaveDefault, children }: Props): ReactElement {
  const user = useSignedInUser();
  const { filters } = state;
  const setOne = (name: string, values: string[]): void => onChange({ filters: { ...filters, [name]: values } });
  const inForce = describeFilters(definitions, filters);
  return (
    <>
      <Group gap={8}>
        <SearchBox
          w={320}
          placeholder="Name, patient id, accession or birth date"
          value={state.search}
          onChange={(search) => onChange({ search })}
        />
        {user.sites.length > 1 && (
          <FilterMenu
            label="Site"
            choices={siteFilter(user).choices}
            chosen={filters.site ?? []}
            onChange={(sites) => setOne('site', sites)}
          />
        )}
        <FilterButton
          {...{ definitions, filters, onSaveDefault }}
          onApply={(applied) => onChange({ filters: applied })}
        />
        <Group gap={8} ml="auto">
          {children}
          <Tooltip label="Refresh">
            <ActionIcon
              aria-label="Refresh"
              onClick={() => void queryClient.invalidateQueries({ queryKey: ['studies'] })}
            >
              <IconRefresh size={17} />
            </ActionIcon>
          </Tooltip>
        </Group>
      </Group>
      {inForce.length > 0 && (
        <Group gap={6} my={-3} role="group" aria-label="Filters in force">
          {inForce.map(([name, words]) => (
            <Pill
              key={name}
              maw={420}
              title={words}
              bg="var(--line)"
              withRemoveButton
              removeButtonProps={{ 'aria-label': `Remove ${words}`, 'aria-hidden': false, tabIndex: 0 }}
              onRemove={() => setOne(name, [])}
            >
              {words}
            </Pill>
          ))}
          <Button variant="subtle" size="compact-xs" fw={400} onClick={() => onChange({ filters: {} })}>
            Clear Filters
          </Button>
        </Group>
      )}
    </>
  );
}

import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { targetOf } from '@chordae/domain/entities/model/relations.ts';
import { fieldLabel } from '@chordae/domain/entities/model/wording.ts';
import { DateRangeFilter } from '@chordae/ui/tables/DateRangeFilter.tsx';
import { SearchBox } from '@chordae/ui/tables/SearchBox.tsx';
import { Button, Group } from '@mantine/core';
import type { ReactElement, ReactNode } from 'react';
import { FilterMenu } from '../../worklist/FilterMenu.tsx';
import { ReferenceSelect } from '../ReferenceSelect.tsx';
import { isRange, type ListState } from './list-state.ts';

interface FilterProps {
  label: string;
  field: Field;
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

function Filter({ field, ...filter }: FilterProps): ReactElement | null {
  const { label, chosen, onChange } = filter;
  const target = targetOf(field);
  if (target)
    return (
      <ReferenceSelect
        w={chosen.length > 0 ? 300 : 130}
        aria-label={label}
        placeholder={label}
        withDeleted={Boolean(field.names)}
        {...{ target, chosen, onChange }}
      />
    );
  if (isRange(field)) {
    const [from = '', to = ''] = chosen;
    return (
      <DateRangeFilter
        label={label}
        from={from}
        to={to}
        onChange={(ends) => onChange([ends.from ?? from, ends.to ?? to])}
      />
    );
  }
  const choices = field.kind === 'boolean' ? { true: 'True', false: 'False' } : field.choices;
  return choices ? <FilterMenu {...filter} choices={choices} /> : null;
}

interface Props {
  entity: Entity;
  /** The fields to offer a filter on, where their kind has one. */
  fields: string[];
  state: ListState;
  onChange: (change: Partial<ListState>) => void;
  children: ReactNode;
}

export function Toolbar({ entity, fields, state: { search, filters }, onChange, children }: Props): ReactElement {
  return (
    <Group gap={8} wrap="nowrap" align="start">
      <Group gap={8} mr="auto">
        <SearchBox w={220} placeholder="Search" value={search} onChange={(text) => onChange({ search: text })} />
        {[...new Set([...fields, ...Object.keys(filters)])].map((name) => (
          <Filter
            key={name}
            label={fieldLabel(name, entity.fields[name] as Field)}
            field={entity.fields[name] as Field}
            chosen={filters[name] ?? []}
            onChange={(chosen) => onChange({ filters: { ...filters, [name]: chosen } })}
          />
        ))}
        {Object.keys(filters).length > 0 && (
          <Button variant="subtle" fw={400} onClick={() => onChange({ filters: {} })}>
            Clear Filters
          </Button>
        )}
      </Group>
      <Group gap={8} wrap="nowrap" flex="none">
        {children}
      </Group>
    </Group>
  );
}

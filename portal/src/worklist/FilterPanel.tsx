import { NOT_A_DAY } from '@chordae/domain/patients.ts';
import { DayInput, isDay } from '@chordae/ui/forms/DayInput.tsx';
import { Button, Group, MultiSelect, Stack } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import type { FilterDefinition, Filters } from './list-state.ts';

export interface Props {
  definitions: FilterDefinition[];
  filters: Filters;
  onApply: (filters: Filters) => void;
  onSaveDefault?: (filters: Filters) => void;
}

export function FilterPanel({ definitions, filters, onApply, onSaveDefault }: Props): ReactElement {
  const [draft, setDraft] = useState(filters);
  const [hasTried, setTried] = useState(false);
  const set = (name: string, values: string[]): void => setDraft({ ...draft, [name]: values });
  // A range needs its start, and may be typed either way round.
  const chosen = Object.fromEntries(
    definitions.map(({ name, choices }) => {
      const values = draft[name] ?? [];
      return [name, choices ? values : values[0] ? values.filter(Boolean).toSorted() : []];
    }),
  );

  function finish(act: (filters: Filters) => void): void {
    setTried(true);
    if (definitions.every(({ name, choices }) => choices ?? chosen[name]?.every(isDay))) act(chosen);
  }

  function range({ name, label }: FilterDefinition): ReactElement {
    const [from = '', to = ''] = draft[name] ?? [];
    const problem = (day: string): string | false => hasTried && day !== '' && !isDay(day) && NOT_A_DAY;
    return (
      <Group key={name} gap={8} grow align="start">
        <DayInput
          label={`${label} from`}
          value={from}
          error={problem(from) || (to && !from && 'A range needs its start')}
          onChange={(day) => set(name, [day, to])}
        />
        <DayInput
          label="to"
          aria-label={`${label} to`}
          value={to}
          error={problem(to)}
          onChange={(day) => set(name, [from, day])}
        />
      </Group>
    );
  }

  return (
    <Stack
      component="form"
      gap={8}
      onSubmit={(event) => {
        event.preventDefault();
        finish(onApply);
      }}
    >
      {definitions.map((definition) => {
        const { name, label, choices } = definition;
        if (!choices) return range(definition);
        return (
          <MultiSelect
            key={name}
            label={label}
            placeholder={draft[name]?.length ? undefined : 'Any'}
            searchable
            openOnFocus={false}
            nothingFoundMessage="No match"
            comboboxProps={{ withinPortal: false }}
            data={Object.entries(choices).map(([value, text]) => ({ value, label: text }))}
            value={draft[name] ?? []}
            onChange={(values) => set(name, values)}
          />
        );
      })}
      <Group gap={8} mt={6} justify="flex-end">
        {onSaveDefault && (
          <Button variant="default" mr="auto" onClick={() => finish(onSaveDefault)}>
            Save As Default
          </Button>
        )}
        <Button variant="default" onClick={() => onApply({})}>
          Clear Filters
        </Button>
        <Button type="submit">Apply Filters</Button>
      </Group>
    </Stack>
  );
}

import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { titleFields } from '@chordae/domain/entities/model/wording.ts';
import { Loader, MultiSelect, Select, type InputWrapperProps } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { listQuery, useTimeZone } from './records.ts';

interface Props extends Pick<
  InputWrapperProps,
  'label' | 'description' | 'error' | 'withAsterisk' | 'w' | 'aria-label'
> {
  target: Entity;
  many?: boolean;
  withDeleted?: boolean;
  placeholder?: string;
  chosen: string[];
  onChange: (chosen: string[]) => void;
  onBlur?: () => void;
}

/** Chooses among another entity's records, ten at a time, by searching them. */
export function ReferenceSelect({ target, many, withDeleted, chosen, onChange, ...input }: Props): ReactElement {
  const [isOpen, setOpen] = useState(false);
  const [typed, setTyped] = useState('');
  const [searchStr] = useDebouncedValue(typed, 500);
  const [first = ''] = titleFields(target);
  const order = target.fields[first]?.kind === 'text' && !target.patientData ? { orderBy: first } : {};
  const request = { searchStr, timeZone: useTimeZone()(), pageSize: 10, uncounted: true, withDeleted, ...order };
  const found = useQuery({ ...listQuery(target, request), enabled: isOpen, placeholderData: keepPreviousData });
  const named = useQuery({
    ...listQuery(target, { ids: chosen, withDeleted }),
    enabled: chosen.length > 0,
    placeholderData: keepPreviousData,
  });
  const titles = { ...found.data?.titles, ...named.data?.titles };
  const offered = found.data?.data.map(({ id }) => id) ?? [];
  const isLoading = isOpen && (found.isFetching || typed !== searchStr);
  const shared = {
    ...input,
    searchable: true,
    clearable: true,
    clearButtonProps: { 'aria-label': 'Clear' },
    maxLength: 200,
    data: [...new Set([...offered, ...chosen])].map((value) => ({ value, label: titles[value] ?? '…' })),
    // The server has searched. What was chosen earlier is among the data for its name only.
    filter: ({ options }: { options: object[] }) =>
      options.slice(0, offered.length) as { value: string; label: string }[],
    rightSection: isLoading ? <Loader size={14} /> : undefined,
    nothingFoundMessage: found.error
      ? 'There was an error loading the combobox data'
      : isLoading
        ? 'Loading…'
        : 'Nothing matches',
    comboboxProps: {
      width: 'max-content',
      position: 'bottom-start',
      styles: { dropdown: { minWidth: 240, maxWidth: 560 } },
    } as const,
    maxDropdownHeight: 340,
    onInput: (event: { currentTarget: HTMLInputElement }) => setTyped(event.currentTarget.value),
    onOptionSubmit: () => setTyped(''),
    onDropdownOpen: () => setOpen(true),
    onDropdownClose: () => [setOpen(false), setTyped('')],
  };
  if (many) return <MultiSelect {...shared} value={chosen} onChange={onChange} />;
  return <Select {...shared} value={chosen[0] ?? null} onChange={(id) => onChange(id ? [id] : [])} />;
}

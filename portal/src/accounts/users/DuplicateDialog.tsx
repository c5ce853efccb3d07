import type { AccessRecord, AccountRecord } from '@chordae/domain/access/records.ts';
import { counted } from '@chordae/domain/counts.ts';
import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import { userName } from '@chordae/domain/names.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Checkbox, MultiSelect, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState, type ReactElement } from 'react';
import { refreshAnswers, useAnswer } from '../../shell/administration.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { ACCESS, ACCOUNT_LIST } from './paths.ts';

type Option = { value: string; label: string };

export function DuplicateDialog({ source, onClose }: { source: AccessRecord; onClose: () => void }): ReactElement {
  const [search, setSearch] = useState('');
  const [searchStr] = useDebouncedValue(search, 200);
  const [chosen, setChosen] = useState<Option[]>([]);
  const form = useApiForm({ defaultValues: { everySite: false } });
  const found =
    useAnswer<Page<AccountRecord>>(ACCOUNT_LIST, { searchStr, orderBy: 'name', pageSize: 10 }).data?.data ?? [];
  const options = [
    ...chosen,
    ...found
      .filter(({ id }) => id !== source.userId && !chosen.some(({ value }) => value === id))
      .map((user) => ({ value: user.id, label: `${userName(user)} (${user.email})` })),
  ];

  async function duplicate({ everySite }: { everySite: boolean }): Promise<void> {
    if (chosen.length === 0) return;
    const from = `${ACCESS}/${everySite ? source.userId : source.id}/duplicate_access`;
    const outcomes = await Promise.allSettled(chosen.map(({ value }) => api.post(`${from}/${value}`)));
    await refreshAnswers();
    const failures = outcomes.filter((outcome) => outcome.status === 'rejected');
    if (failures.length > 0) {
      setChosen(chosen.filter((_option, place) => outcomes[place]?.status === 'rejected'));
      const title =
        failures.length < chosen.length
          ? 'Failed to duplicate access for some users'
          : 'Error Duplicating User Site Access';
      return toastError(title, failures[0]?.reason);
    }
    toastSuccess(`Site access duplicated successfully for ${counted(chosen.length, 'user')}!`);
    onClose();
  }

  const { submitCount } = form.formState;
  return (
    <FormDialog title="Duplicate site access" isBusy={form.isBusy} onSubmit={form.submit(duplicate)} onClose={onClose}>
      <Text size="xs">
        {source.user.name} has {ACCESS_LEVELS[source.accessLevel]} to {source.site.siteName}. The provider number is not
        copied.
      </Text>
      <Checkbox label={`Copy the access to all of ${source.user.name}'s sites`} {...form.field('everySite')} />
      <MultiSelect
        label="Destination Users"
        placeholder="Search by name or email"
        searchable
        hidePickedOptions
        data={options}
        filter={({ options: all }) => all}
        nothingFoundMessage="No user matches"
        value={chosen.map(({ value }) => value)}
        searchValue={search}
        onSearchChange={setSearch}
        onChange={(ids) => setChosen(options.filter(({ value }) => ids.includes(value)))}
        comboboxProps={{ position: 'top' }}
        error={submitCount > 0 && chosen.length === 0 && 'Please select a destination user(s).'}
      />
    </FormDialog>
  );
}

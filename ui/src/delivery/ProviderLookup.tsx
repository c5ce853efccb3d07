import { formatName } from '@chordae/domain/names.ts';
import {
  asDoctor,
  isSameDoctor,
  LOOKUP_MODES,
  type FoundProvider,
  type LookupAnswer,
  type LookupMode,
} from '@chordae/domain/referrers.ts';
import { Alert, Button, Group, Modal, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type FormEvent, type ReactElement } from 'react';
import { explain } from '../client/api.ts';
import { DataTable, type Column } from '../tables/DataTable.tsx';
import { EmptyState, LoadingState } from '../feedback/States.tsx';
import { lookUp } from './provider-lookup.ts';

type Found = LookupAnswer['data'][number] & { id: string };

const LABELS: Record<LookupMode, string> = {
  NAME: 'Last Name',
  POSTCODE: 'Post Code',
  RADIUS: 'Post Code',
  ORGANISATION: 'Organisation',
  PROVIDER_ID: 'Provider ID',
};

const COLUMNS: Column<Found>[] = [
  { label: 'Name', cell: ({ firstName, lastName }) => formatName({ firstName, lastName }) },
  { label: 'Job Title', width: 80, cell: ({ jobTitle }) => jobTitle },
  { label: 'Practice', cell: ({ practice }) => practice },
  { label: 'Provider ID', width: 110, cell: ({ providerId }) => providerId },
  {
    label: 'City',
    cell: ({ city, distanceKm }) =>
      [city, distanceKm !== undefined && `${distanceKm.toFixed(1)} km`].filter(Boolean).join(', '),
  },
  { label: 'Source', width: 124, cell: ({ source }) => (source === 'DIRECTORY' ? 'Directory' : 'Medical-Objects') },
];

interface Props {
  siteId: string;
  chosen: FoundProvider[];
  onSelect: (provider: FoundProvider) => void;
  onRemove: (provider: FoundProvider) => void;
  onClose: () => void;
}

export function ProviderLookup({ siteId, chosen, onSelect, onRemove, onClose }: Props): ReactElement {
  const [searchBy, setSearchBy] = useState<LookupMode>('NAME');
  const { mutate, reset, data, error, isPending } = useMutation({ mutationFn: lookUp });

  function search(event: FormEvent<HTMLFormElement>): void {
    event.preventDefault();
    // The dialog may be opened from inside another form.
    event.stopPropagation();
    const {
      lookupString = '',
      firstName,
      radiusKm,
    } = Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>;
    mutate({ siteId, searchBy, lookupString, firstName, radiusKm: radiusKm ? Number(radiusKm) : undefined });
  }

  function choice({ firstName, lastName, providerId, jobTitle, practice, city }: Found): ReactElement {
    const provider = { firstName, lastName, providerId, jobTitle, practice, city };
    const same = chosen.find(
      (each) => (each.providerId || !providerId) && isSameDoctor(asDoctor(each), asDoctor(provider)),
    );
    return (
      <Button
        size="compact-xs"
        variant={same ? 'default' : 'light'}
        onClick={() => (same ? onRemove(same) : onSelect(provider))}
      >
        {same ? 'Remove' : 'Select'}
      </Button>
    );
  }

  function state(): ReactElement | undefined {
    if (isPending) return <LoadingState label="Searching…" />;
    if (!data) return <EmptyState title="Search the referrer directory" />;
    if (data.data.length > 0) return undefined;
    return <EmptyState title="No provider matches">Add or import doctors under Referrers.</EmptyState>;
  }

  const problems = error ? [explain(error)] : (data?.problems ?? []);
  return (
    <Modal opened title="Provider Lookup" size={920} onClose={onClose}>
      <form onSubmit={search}>
        <Group gap={8} align="end">
          <NativeSelect
            label="Search By"
            w={180}
            data={Object.entries(LOOKUP_MODES).map(([value, label]) => ({ value, label }))}
            value={searchBy}
            onChange={({ target }) => {
              setSearchBy(target.value as LookupMode);
              reset();
            }}
          />
          <TextInput
            key={LABELS[searchBy]}
            name="lookupString"
            label={LABELS[searchBy]}
            maxLength={100}
            flex={1}
            data-autofocus
          />
          {searchBy === 'NAME' && <TextInput name="firstName" label="First Name" maxLength={100} flex={1} />}
          {searchBy === 'RADIUS' && (
            <TextInput name="radiusKm" label="Radius (km)" type="number" min={1} max={1000} defaultValue={10} w={110} />
          )}
          <Button type="submit">Search</Button>
        </Group>
      </form>
      {problems.length > 0 && (
        <Alert color="yellow" p="xs" mt="xs">
          <Text size="xs">{problems.join(' ')}</Text>
        </Alert>
      )}
      <Stack h={340} mt="xs">
        <DataTable
          label="Providers"
          columns={[...COLUMNS, { label: 'Choose', unlabelled: true, width: 84, cell: choice }]}
          items={data?.data.map((found, index) => ({ ...found, id: String(index) })) ?? []}
          state={state()}
        />
      </Stack>
      <Group justify="flex-end" mt="xs">
        <Button variant="default" onClick={onClose}>
          Close
        </Button>
      </Group>
    </Modal>
  );
}

import { formatName } from '@chordae/domain/names.ts';
import { asDoctor, asProvider } from '@chordae/domain/referrers.ts';
import { doctorName } from '@chordae/domain/reports/content.ts';
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import { lookUp } from '@chordae/ui/delivery/provider-lookup.ts';
import { ProviderLookup } from '@chordae/ui/delivery/ProviderLookup.tsx';
import { ActionIcon, Autocomplete, Group, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useOpenStudy } from '../session/hooks.ts';

export const NO_DOCTOR: DoctorName = doctorName({});

interface Props {
  /** Whose name it is, for a screen reader. */
  whose: string;
  doctor: DoctorName;
  onChange: (doctor: DoctorName) => void;
  /** A whole entry of the directory was picked. */
  onChoose: (doctor: DoctorName) => void;
  readOnly?: boolean;
  autoFocus?: boolean;
}

/** A doctor's name and provider number. Typing the last name offers the site's directory. */
export function DoctorFields({ whose, doctor, onChange, onChoose, readOnly, autoFocus }: Props): ReactElement {
  const { siteId } = useOpenStudy();
  const [isFinding, setFinding] = useState(false);
  const [hasTyped, setHasTyped] = useState(false);
  const [lookupString] = useDebouncedValue(doctor.lastName?.slice(0, 100) ?? '', 150);
  const directory = useQuery({
    queryKey: ['referrers', siteId, lookupString],
    queryFn: () => lookUp({ siteId, lookupString }),
    enabled: hasTyped && lookupString !== '',
    placeholderData: keepPreviousData,
  });
  const known = new Map(
    directory.data?.data.map((each) => [
      [formatName(asDoctor(each)), each.practice, each.providerId].filter(Boolean).join(', '),
      asDoctor(each),
    ]),
  );
  const field = (name: 'prefix' | 'firstName' | 'lastName' | 'providerNumber', placeholder: string): object => ({
    'aria-label': `${whose}, ${placeholder.toLowerCase()}`,
    placeholder,
    readOnly,
    value: doctor[name] ?? '',
    maxLength: name === 'providerNumber' ? 32 : 255,
    onChange: ({ target }: { target: HTMLInputElement }) => onChange({ ...doctor, [name]: target.value }),
  });
  return (
    <Group gap={4} wrap="nowrap" flex={1}>
      <TextInput {...field('prefix', 'Prefix')} w={54} flex="none" />
      <TextInput {...field('firstName', 'First name')} flex={3} autoFocus={autoFocus} />
      <Autocomplete
        {...field('lastName', 'Last name')}
        flex={3}
        required
        limit={6}
        data={doctor.lastName ? [...known.keys()] : []}
        comboboxProps={{ width: 320 }}
        onChange={(lastName) => {
          const chosen = known.get(lastName);
          setHasTyped(true);
          (chosen ? onChoose : onChange)(chosen ?? { ...doctor, lastName });
        }}
      />
      <TextInput {...field('providerNumber', 'Provider no.')} w={96} flex="none" />
      {!readOnly && (
        <ActionIcon aria-label={`${whose}, provider lookup`} onClick={() => setFinding(true)}>
          <IconSearch size={15} />
        </ActionIcon>
      )}
      {isFinding && (
        <ProviderLookup
          siteId={siteId}
          chosen={doctor.lastName ? [asProvider(doctor)] : []}
          onSelect={(provider) => {
            setFinding(false);
            onChoose(asDoctor(provider));
          }}
          onRemove={() => onChange(NO_DOCTOR)}
          onClose={() => setFinding(false)}
        />
      )}
    </Group>
  );
}

import { Referrer } from '@chordae/domain/entities/doctors.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { REQUIRED } from '@chordae/domain/patients.ts';
import { formatName } from '@chordae/domain/names.ts';
import { isTypedOver } from '@chordae/domain/referrers.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { required, type Form } from '@chordae/ui/forms/form.ts';
import { Divider, Group, Select, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactElement } from 'react';

export type Values = Record<string, string>;
type Named = Record<'prefix' | 'firstName' | 'lastName' | 'providerNumber' | 'referrerId', string | null>;

export function referrerValues(doctor?: Named): Values {
  return {
    referrerPrefix: doctor ? (doctor.prefix ?? '') : 'Dr',
    referrerFirstName: doctor?.firstName ?? '',
    referrerLastName: doctor?.lastName ?? '',
    referrerProviderNumber: doctor?.providerNumber ?? '',
    referrerId: doctor?.referrerId ?? '',
  };
}

const namesIn = (values: Partial<Values>): Partial<Named> => ({
  firstName: values.referrerFirstName,
  lastName: values.referrerLastName,
});

interface Props {
  form: Form<Values>;
  siteId: string;
  isRequired?: true;
}

export function ReferrerFields({ form, siteId, isRequired }: Props): ReactElement {
  const { data: directory = [] } = useQuery({
    queryKey: [Referrer.name, siteId, 'directory'],
    queryFn: async () =>
      (await api.get<Page<Row<typeof Referrer>>>(`/api/entity/${Referrer.name}`, { siteId, pageSize: 1000 })).data,
    enabled: siteId !== '',
  });

  function fillFrom(referrerId: string | null): void {
    const referrer = directory.find(({ id }) => id === referrerId);
    for (const [name, value] of Object.entries(referrerValues(referrer && { ...referrer, referrerId }))) {
      form.setValue(name, value, { shouldDirty: true, shouldValidate: form.formState.isSubmitted });
    }
  }

  function forgetEarlierDoctor(): void {
    const [typed, stored = {}] = [form.getValues(), form.formState.defaultValues];
    if (!typed.referrerId && typed.referrerProviderNumber !== stored.referrerProviderNumber) return;
    const isChosenAfresh = typed.referrerId && typed.referrerId !== stored.referrerId;
    if (!isChosenAfresh && !isTypedOver(namesIn(stored), namesIn(typed))) return;
    for (const name of ['referrerId', 'referrerProviderNumber']) form.setValue(name, '');
  }

  const isNamed = (): boolean =>
    Boolean(
      form.getValues('referrerFirstName') ||
      form.getValues('referrerProviderNumber') ||
      form.formState.defaultValues?.referrerLastName,
    );
  const part = (name: keyof typeof REQUIRED): object => ({
    withAsterisk: isRequired,
    maxLength: 100,
    ...form.field(name, {
      validate: (value) =>
        isRequired || (name === 'referrerLastName' && isNamed()) ? required(REQUIRED[name]).validate(value) : true,
      onChange: name === 'referrerPrefix' ? undefined : forgetEarlierDoctor,
    }),
  });
  return (
    <>
      <Divider label="Referring Doctor" labelPosition="left" mt={4} />
      {directory.length > 0 && (
        <Select
          aria-label="Find in the directory"
          placeholder="Find in the directory"
          searchable
          limit={50}
          nothingFoundMessage="Not in the directory. Type the name below."
          data={directory.map((each) => ({
            value: each.id,
            label: [formatName(each), each.practice].filter(Boolean).join(' · '),
          }))}
          value={form.watch('referrerId') || null}
          onChange={fillFrom}
        />
      )}
      <Group gap={8} align="start" wrap="nowrap">
        <TextInput label="Prefix" w={90} {...part('referrerPrefix')} />
        <TextInput label="Doctor First Name" flex={1} {...part('referrerFirstName')} />
        <TextInput label="Doctor Last Name" flex={1} {...part('referrerLastName')} />
        <TextInput label="Provider Number" w={130} maxLength={32} {...form.field('referrerProviderNumber')} />
      </Group>
    </>
  );
}

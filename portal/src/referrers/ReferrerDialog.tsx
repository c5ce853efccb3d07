import { Referrer } from '@chordae/domain/entities/doctors.ts';
import type { Presented } from '@chordae/domain/entities/model/entity.ts';
import { api } from '@chordae/ui/client/api.ts';
import { changedValues, required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Grid, TextInput } from '@mantine/core';
import type { ReactElement } from 'react';
import { refreshAnswers } from '../shell/administration.ts';

export type ReferrerRecord = Presented<typeof Referrer>;
export const REFERRERS = `/api/entity/${Referrer.name}`;

const FIELDS = [
  ['prefix', 'Prefix', 2],
  ['firstName', 'First Name', 5],
  ['lastName', 'Last Name', 5],
  ['providerNumber', 'Provider Number', 6],
  ['phone', 'Phone', 6],
  ['practice', 'Practice', 12],
  ['streetAddress', 'Street Address', 12],
  ['city', 'City', 8],
  ['postcode', 'Postcode', 4],
  ['latitude', 'Latitude', 6],
  ['longitude', 'Longitude', 6],
] as const;

const isCoordinate = (name: string): boolean => name === 'latitude' || name === 'longitude';

function sendable(name: string, typed = ''): string | number | null {
  if (!typed.trim()) return null;
  const number = Number(typed.replace(',', '.'));
  return isCoordinate(name) && Number.isFinite(number) ? number : typed;
}

interface Props {
  siteId: string;
  referrer?: ReferrerRecord;
  onClose: () => void;
}

export function ReferrerDialog({ siteId, referrer, onClose }: Props): ReactElement {
  const stored: Record<string, string> = Object.fromEntries(
    FIELDS.map(([name]) => [name, String(referrer?.[name] ?? '')]),
  );
  const form = useApiForm({ defaultValues: referrer ? stored : { ...stored, prefix: 'Dr' } });
  const save = form.submit(async (values) => {
    const changes = Object.fromEntries(
      Object.entries(changedValues(values, stored)).map(([name, typed]) => [name, sendable(name, typed)]),
    );
    await (referrer ? api.put(`${REFERRERS}/${referrer.id}`, changes) : api.post(REFERRERS, { ...changes, siteId }));
    toastSuccess('Referrer Saved');
    onClose();
    await refreshAnswers();
  });
  return (
    <FormDialog
      title={referrer ? 'Edit Referrer' : 'New Referrer'}
      submitLabel="Save"
      isBusy={form.isBusy}
      onSubmit={save}
      onClose={onClose}
    >
      <Grid gutter={8}>
        {FIELDS.map(([name, label, span]) => (
          <Grid.Col key={name} span={span}>
            <TextInput
              label={label}
              placeholder={isCoordinate(name) ? 'For the search by distance' : undefined}
              withAsterisk={name === 'lastName'}
              data-autofocus={name === 'firstName' || undefined}
              {...form.field(name, name === 'lastName' ? required('Last name is required') : undefined)}
            />
          </Grid.Col>
        ))}
      </Grid>
    </FormDialog>
  );
}

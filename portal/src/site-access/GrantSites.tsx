import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, NativeSelect, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { optionsOf } from '../shell/administration.ts';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import type { Chosen } from '../shell/chosen-rows.ts';
import { SITE_COLUMNS } from '../sites/columns.tsx';
import { SiteTable } from '../sites/SiteTable.tsx';
import { GRANT_DEFAULTS, GrantFlags } from './GrantFlags.tsx';
import { ACCESS } from '../accounts/users/paths.ts';

export interface GrantProps {
  userIds: string[];
  names: string;
  onDone: () => void;
}

function TermsDialog({
  userIds,
  names,
  onDone,
  sites,
  onClose,
}: GrantProps & { sites: Chosen; onClose: () => void }): ReactElement {
  const form = useApiForm({ defaultValues: { accessLevel: 'FULL_ACCESS', providerNumber: '', ...GRANT_DEFAULTS } });
  async function grant(values: { providerNumber: string }): Promise<void> {
    const call = {
      ...values,
      providerNumber: values.providerNumber.trim() || undefined,
      UserIds: userIds,
      SiteIds: await sites.ids(),
    };
    const { skipped } = await api.post<{ skipped: number }>(`${ACCESS}/AddUsersToSites`, call);
    toastSuccess(
      'Successfully created User Site Access',
      skipped > 0 ? `Already held, and left as it was: ${skipped}.` : '',
    );
    onDone();
  }
  return (
    <FormDialog
      title="Add User Site Access"
      isBusy={form.isBusy}
      onSubmit={form.submit(grant, 'Could not create User Site Access')}
      onClose={onClose}
    >
      <Text size="xs" lineClamp={3}>
        {sites.count === 1 ? 'One site' : `${sites.count} sites`} for {names}.
      </Text>
      <NativeSelect
        label="Access Level"
        data-autofocus
        data={optionsOf(ACCESS_LEVELS)}
        {...form.field('accessLevel')}
      />
      {userIds.length === 1 && (
        <TextInput label="Provider Number" placeholder="Optional" {...form.field('providerNumber')} />
      )}
      <GrantFlags form={form} />
    </FormDialog>
  );
}

export function GrantSites(props: GrantProps): ReactElement {
  const [sites, setSites] = useState<Chosen>();
  return (
    <>
      <SiteTable
        columns={SITE_COLUMNS}
        tools={
          <Text size="xs" c="dimmed">
            Tick the sites to give.
          </Text>
        }
        bulkActions={(chosen) => <Button onClick={() => setSites(chosen)}>Add User Site Access</Button>}
      />
      {sites && <TermsDialog {...props} sites={sites} onClose={() => setSites(undefined)} />}
    </>
  );
}

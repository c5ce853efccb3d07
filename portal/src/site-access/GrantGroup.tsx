import type { SiteGroupRecord } from '@chordae/domain/access/records.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { api } from '@chordae/ui/client/api.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { PagedList } from '../shell/PagedList.tsx';
import { GRANT_DEFAULTS, GrantFlags } from './GrantFlags.tsx';
import type { GrantProps } from './GrantSites.tsx';
import { SITE_GROUP_LIST, SITE_GROUPS } from '../accounts/users/paths.ts';

const siteNames = (group: SiteGroupRecord): string => group.sites.map(({ siteName }) => siteName).join(', ');

function TermsDialog({
  userIds,
  names,
  onDone,
  group,
  onClose,
}: GrantProps & { group: SiteGroupRecord; onClose: () => void }): ReactElement {
  const form = useApiForm({ defaultValues: GRANT_DEFAULTS });
  async function grant(flags: object): Promise<void> {
    try {
      const call = { ...flags, UserIds: userIds, SiteGroupIds: [group.id] };
      const { excludedUsers } = await api.post<{ excludedUsers: number }>(`${SITE_GROUPS}/AddUsersToSiteGroup`, call);
      toastSuccess(
        'Successfully added to SiteGroup',
        excludedUsers > 0 ? `Passed by, as excluded from bulk access: ${excludedUsers}.` : '',
      );
      onDone();
    } catch (error) {
      toastError(
        error instanceof ApiError && error.status !== 0
          ? 'Error: Could not add to SiteGroup'
          : 'Error: Could not grant access',
        error,
      );
    }
  }
  return (
    <FormDialog title={`Grant ${group.name}`} isBusy={form.isBusy} onSubmit={form.submit(grant)} onClose={onClose}>
      <Text size="xs" lineClamp={6}>
        Full Access to {siteNames(group)}, for {names}.
      </Text>
      <GrantFlags form={form} />
    </FormDialog>
  );
}

export function GrantGroup(props: GrantProps): ReactElement {
  const [group, setGroup] = useState<SiteGroupRecord>();
  const columns: Column<SiteGroupRecord>[] = [
    { label: 'Site Group Name', orderBy: 'name', width: '22%', cell: ({ name }) => name },
    { label: 'Sites', cell: siteNames },
    { label: 'Id', width: 310, cell: ({ id }) => id },
    {
      label: 'Grant',
      unlabelled: true,
      width: 124,
      cell: (row) => (
        <Button size="compact-xs" variant="light" disabled={row.sites.length === 0} onClick={() => setGroup(row)}>
          Grant Access
        </Button>
      ),
    },
  ];
  return (
    <>
      <PagedList
        label="Site Groups"
        nouns={['site group', 'site groups']}
        path={SITE_GROUP_LIST}
        orderBy="name"
        columns={columns}
        whenEmpty="Site groups are created in the admin area."
      />
      {group && <TermsDialog {...props} group={group} onClose={() => setGroup(undefined)} />}
    </>
  );
}

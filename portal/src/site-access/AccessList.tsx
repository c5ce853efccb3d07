import type { AccessRecord } from '@chordae/domain/access/records.ts';
import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { Button, Switch } from '@mantine/core';
import { IconCopy, IconKey, IconPencil, IconTrash, IconUserX } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { reported } from '../shell/administration.ts';
import type { Chosen } from '../shell/chosen-rows.ts';
import { PagedList } from '../shell/PagedList.tsx';
import { SiteFilter } from '../sites/columns.tsx';
import { personColumns } from '../accounts/users/columns.tsx';
import { DuplicateDialog } from '../accounts/users/DuplicateDialog.tsx';
import { ACCESS, ACCESS_LIST, editAccessPage } from '../accounts/users/paths.ts';
import { FLAG_MEANINGS } from './GrantFlags.tsx';

const FLAGS = { hl7MessagingEnabled: 'HL7 Messaging', featureSessions: 'Feature Sessions' } as const;

/** Everyone's site access, or only that of the given users. */
export function AccessList({ userIds, tools }: { userIds?: string[]; tools?: ReactNode }): ReactElement {
  const navigate = useNavigate();
  const { superAdmin } = useSignedInUser();
  const [siteIds, setSiteIds] = useState<string[]>([]);
  const [source, setSource] = useState<AccessRecord>();
  const [ask, dialog] = useConfirm();

  function change({ id, user, site }: AccessRecord, title: string, changes: Partial<AccessRecord>): void {
    const onConfirm = (): Promise<boolean> =>
      reported(api.put(`${ACCESS}/${id}`, changes), null, 'This record could not be updated.');
    ask({ title, message: `For ${user.name} at ${site.siteName}.`, onConfirm });
  }

  function levelCell(access: AccessRecord): ReactNode {
    if (!access.actions.includes('manage')) return ACCESS_LEVELS[access.accessLevel];
    const accessLevel = access.accessLevel === 'FULL_ACCESS' ? 'VIEW_ONLY' : 'FULL_ACCESS';
    return (
      <Button
        size="compact-xs"
        w={88}
        variant={accessLevel === 'VIEW_ONLY' ? 'light' : 'default'}
        onClick={() => change(access, `Change to ${ACCESS_LEVELS[accessLevel]}?`, { accessLevel })}
      >
        {ACCESS_LEVELS[access.accessLevel]}
      </Button>
    );
  }

  const flagColumn = (name: keyof typeof FLAGS): Column<AccessRecord> => ({
    label: FLAGS[name],
    meaning: FLAG_MEANINGS[name],
    orderBy: name,
    width: 128,
    cell: (access) => (
      <Switch
        aria-label={FLAGS[name]}
        checked={access[name]}
        disabled={!access.actions.includes('manage')}
        onChange={() =>
          change(access, `${access[name] ? 'Disable' : 'Enable'} ${FLAGS[name]}?`, { [name]: !access[name] })
        }
      />
    ),
  });

  function askToDelete(title: string, message: string, onConfirm: () => Promise<unknown>): void {
    ask({ title, message, confirmLabel: 'Delete', destructive: true, onConfirm });
  }

  const removeAccess = ({ id, user, site }: AccessRecord): void =>
    askToDelete('Delete this site access?', `${user.name} loses ${site.siteName} at once.`, () =>
      reported(api.delete(`${ACCESS}/${id}`), 'Deleted successfully', 'Some records could not be deleted'),
    );
  const removeUser = ({ id, user }: AccessRecord): void =>
    askToDelete(
      'Delete user and site access?',
      `The account of ${user.name} goes, with its access to every site. An account that has signed reports can only be deactivated.`,
      () =>
        reported(
          api.delete(`${ACCESS}/${id}/delete_user_and_user_site_access`),
          'User and site access deleted successfully',
          'Error deleting User and Site Access',
        ),
    );
  const removeChosen = (chosen: Chosen): void =>
    askToDelete('Delete the selected site access?', `Selected: ${chosen.count}. It takes effect at once.`, async () => {
      const call = api.post(`${ACCESS}/delete`, { ids: await chosen.ids() });
      if (await reported(call, 'Deleted successfully', 'Some records could not be deleted')) chosen.clear();
    });

  const menu = (access: AccessRecord): ReactElement => (
    <RowMenu
      actions={[
        !userIds && {
          label: 'Edit Site access',
          icon: IconKey,
          onClick: () => void navigate(editAccessPage([access.userId])),
        },
        {
          label: 'Edit',
          icon: IconPencil,
          onClick: () => void navigate(`/admin/usersiteaccessentity/edit/${access.id}`),
        },
        { label: 'Duplicate site access', icon: IconCopy, onClick: () => setSource(access) },
        { label: 'Delete site access', icon: IconTrash, destructive: true, onClick: () => removeAccess(access) },
        { label: 'Delete user and site access', icon: IconUserX, destructive: true, onClick: () => removeUser(access) },
      ]}
    />
  );

  const columns: Column<AccessRecord>[] = [
    ...personColumns((access: AccessRecord) => access.user, 'user'),
    { label: 'Site', orderBy: 'site', cell: (access) => access.site.siteName },
    { label: 'Provider Number', width: 126, cell: (access) => access.providerNumber },
    { label: 'Access Level', orderBy: 'accessLevel', width: 116, cell: levelCell },
    flagColumn('hl7MessagingEnabled'),
    flagColumn('featureSessions'),
    { label: 'Actions', unlabelled: true, width: 44, cell: (access) => superAdmin && menu(access) },
  ];
  return (
    <>
      <PagedList
        label="User Site Access"
        nouns={['site access', 'site accesses']}
        path={ACCESS_LIST}
        filters={{ siteIds, userIds }}
        columns={columns}
        tools={tools ?? <SiteFilter chosen={siteIds} onChange={setSiteIds} />}
        bulkActions={
          superAdmin
            ? (chosen) => (
                <Button color="red" variant="light" onClick={() => removeChosen(chosen)}>
                  Delete
                </Button>
              )
            : undefined
        }
        whenEmpty="Access appears here once it has been granted."
      />
      {dialog}
      {source && <DuplicateDialog source={source} onClose={() => setSource(undefined)} />}
    </>
  );
}

import type { AccountRecord } from '@chordae/domain/access/records.ts';
import { userName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button } from '@mantine/core';
import {
  IconKey,
  IconLinkOff,
  IconMailCheck,
  IconPencil,
  IconShieldOff,
  IconUserCheck,
  IconUserOff,
} from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { Link, useNavigate } from 'react-router';
import { useSignedInUser } from '../SignedIn.tsx';
import { useSignInOptions } from '../sign-in.ts';
import { reported } from '../../shell/administration.ts';
import type { Chosen } from '../../shell/chosen-rows.ts';
import { PagedList } from '../../shell/PagedList.tsx';
import { SiteFilter } from '../../sites/columns.tsx';
import { AccountStatus, personColumns } from './columns.tsx';
import { ACCOUNT_LIST, editAccessPage, editUserPage, USERS } from './paths.ts';

/** Their ids travel in the page's address. */
const MOST_USERS = 150;

export const ACCOUNT_COLUMNS: Column<AccountRecord>[] = [
  ...personColumns((user: AccountRecord) => ({ ...user, name: userName(user) }), 'name'),
  { label: 'Status', orderBy: 'status', width: 156, cell: (user) => <AccountStatus user={user} /> },
];

export function AccountList(): ReactElement {
  const navigate = useNavigate();
  const { superAdmin } = useSignedInUser();
  const hasSingleSignOn = Boolean(useSignInOptions()?.singleSignOn);
  const [siteIds, setSiteIds] = useState<string[]>([]);
  const [ask, dialog] = useConfirm();

  function menu(user: AccountRecord): ReactElement {
    const path = `${USERS}/${user.id}`;
    const confirmed = (title: string, message: string, call: () => Promise<unknown>) => () =>
      ask({
        title,
        message: `${userName(user)} ${message}`,
        onConfirm: () => reported(call(), 'Updated Details', 'Update Failed'),
      });
    const mayManage = user.actions.includes('manage');
    return (
      <RowMenu
        actions={[
          superAdmin && { label: 'Edit', icon: IconPencil, onClick: () => void navigate(editUserPage(user.id)) },
          superAdmin && {
            label: 'Edit Site access',
            icon: IconKey,
            onClick: () => void navigate(editAccessPage([user.id])),
          },
          superAdmin &&
            !user.emailConfirmed && {
              label: 'Confirm email address',
              icon: IconMailCheck,
              onClick: confirmed(
                'Confirm this address?',
                `then needs no link. Make sure that they chose the password for ${user.email}.`,
                () => api.post('/api/account/activate', { Username: user.email }),
              ),
            },
          superAdmin &&
            user.secondFactorEnabled && {
              label: 'Remove second factor',
              icon: IconShieldOff,
              onClick: confirmed(
                'Remove the second factor?',
                'is signed out, and can then set up a new one. Make sure who is asking.',
                () => api.delete(`${path}/second-factor`),
              ),
            },
          superAdmin &&
            hasSingleSignOn && {
              label: 'Unlink single sign-on',
              icon: IconLinkOff,
              onClick: confirmed(
                'Unlink single sign-on?',
                'is matched by email address again at the next sign-in.',
                () => api.delete(`${path}/single-sign-on`),
              ),
            },
          mayManage &&
            user.status === 'INACTIVE' && {
              label: 'Make active',
              icon: IconUserCheck,
              onClick: confirmed('Make this account active?', 'can then sign in again.', () =>
                api.put(path, { status: 'ACTIVE' }),
              ),
            },
          mayManage &&
            user.status === 'ACTIVE' && {
              label: 'Make inactive',
              icon: IconUserOff,
              destructive: true,
              onClick: confirmed('Make this account inactive?', 'is signed out at once, and cannot sign in.', () =>
                api.put(path, { status: 'INACTIVE' }),
              ),
            },
        ]}
      />
    );
  }

  async function grant(chosen: Chosen, page: string): Promise<void> {
    try {
      if (chosen.count > MOST_USERS) throw new Error(`Select ${MOST_USERS} users or fewer.`);
      await navigate(`${editAccessPage(await chosen.ids())}/${page}`);
    } catch (error) {
      toastError('Could not create User Site Access', error);
    }
  }

  const bulkActions = (chosen: Chosen): ReactElement => (
    <>
      <Button onClick={() => grant(chosen, 'create')}>Add Site Access</Button>
      <Button onClick={() => grant(chosen, 'sitegroup')}>Add To Site Group</Button>
    </>
  );
  const columns: Column<AccountRecord>[] = [
    ...ACCOUNT_COLUMNS,
    {
      label: 'Sites',
      width: '24%',
      cell: ({ groups, sites }) =>
        groups.includes('SuperAdmin') ? 'All, as a super admin' : sites.map((site) => site.siteName).join(', '),
    },
    {
      label: 'Second Factor',
      orderBy: 'secondFactorEnabled',
      width: 116,
      cell: (user) => (user.secondFactorEnabled ? 'On' : 'Off'),
    },
    { label: 'Actions', unlabelled: true, width: 44, cell: menu },
  ];
  return (
    <>
      <PagedList
        label="User Accounts"
        nouns={['account', 'accounts']}
        path={ACCOUNT_LIST}
        filters={{ siteIds }}
        columns={columns}
        tools={
          <>
            <SiteFilter chosen={siteIds} onChange={setSiteIds} />
            {superAdmin && (
              <Button component={Link} to="/admin/UserEntity/create" ml="auto">
                New User
              </Button>
            )}
          </>
        }
        bulkActions={superAdmin ? bulkActions : undefined}
        whenEmpty="Nobody has access to these sites."
      />
      {dialog}
    </>
  );
}

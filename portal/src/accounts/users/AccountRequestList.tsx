import type { AccountRecord } from '@chordae/domain/access/records.ts';
import { ACCESS_LEVELS, USER_TYPES } from '@chordae/domain/entities/choices.ts';
import { userName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatMoment, reported } from '../../shell/administration.ts';
import { PagedList } from '../../shell/PagedList.tsx';
import { ACCOUNT_COLUMNS } from './AccountList.tsx';
import { ACCOUNT_REQUEST_LIST, USERS } from './paths.ts';

const askedFor = ({ requests }: AccountRecord): string =>
  requests.map(({ accessLevel, siteName }) => `${ACCESS_LEVELS[accessLevel]} to ${siteName}`).join(', ');

function consequence(user: AccountRecord): string {
  const role = user.userType ? ` as a ${USER_TYPES[user.userType]}` : '';
  const access = user.requests.length > 0 ? `, with ${askedFor(user)}` : '';
  const caution = user.emailConfirmed
    ? ''
    : ' First the address must be confirmed: by its link, or by a super admin under User Accounts.';
  return `${userName(user)} (${user.email}) will be able to sign in${role}${access}.${caution}`;
}

export function AccountRequestList(): ReactElement {
  const [ask, dialog] = useConfirm();
  function settle(user: AccountRecord, approved: boolean): void {
    ask({
      title: approved ? 'Approve this account?' : 'Reject this account?',
      message: approved ? consequence(user) : `The account of ${userName(user)} (${user.email}) becomes inactive.`,
      destructive: !approved,
      onConfirm: () =>
        reported(
          api.post(`${USERS}/ApproveAccount`, { id: user.id, approved }),
          approved ? 'Account approved' : 'Request rejected',
          'This record could not be updated.',
        ),
    });
  }
  const columns: Column<AccountRecord>[] = [
    ...ACCOUNT_COLUMNS,
    { label: 'Asks For', width: '18%', cell: askedFor },
    { label: 'Requested', orderBy: 'created', width: 140, cell: (user) => formatMoment(user.created) },
    {
      label: 'Decision',
      unlabelled: true,
      width: 200,
      cell: (user) =>
        user.actions.includes('manage') ? (
          <Group gap={6} wrap="nowrap">
            <Button size="compact-xs" variant="light" onClick={() => settle(user, true)}>
              Approve Account
            </Button>
            <Button size="compact-xs" variant="default" onClick={() => settle(user, false)}>
              Reject
            </Button>
          </Group>
        ) : (
          <Text size="xs" c="dimmed">
            Needs a super admin
          </Text>
        ),
    },
  ];
  return (
    <>
      <PagedList
        label="Account Requests"
        nouns={['request', 'requests']}
        path={ACCOUNT_REQUEST_LIST}
        columns={columns}
        whenEmpty="People who request an account appear here."
      />
      {dialog}
    </>
  );
}

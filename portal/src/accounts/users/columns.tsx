import type { UserSummary } from '@chordae/domain/access/records.ts';
import { USER_TYPES } from '@chordae/domain/entities/choices.ts';
import { USER_STATUSES } from '@chordae/domain/entities/users.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor } from '@mantine/core';
import type { ReactElement } from 'react';
import { Link } from 'react-router';

const TONES = { PENDING: 'caution', ACTIVE: 'good', INACTIVE: 'neutral' } as const;

export function AccountStatus({ user }: { user: Pick<UserSummary, 'status' | 'emailConfirmed'> }): ReactElement {
  if (!user.emailConfirmed && user.status !== 'INACTIVE')
    return <StatusBadge tone="bad">Email not confirmed</StatusBadge>;
  return <StatusBadge tone={TONES[user.status]}>{USER_STATUSES[user.status]}</StatusBadge>;
}

export function personColumns<Item>(userOf: (item: Item) => UserSummary, orderBy: string): Column<Item>[] {
  return [
    {
      label: 'Name',
      orderBy,
      cell: (item) => (
        <Anchor component={Link} to={`/profilepage/${userOf(item).id}`} inherit fw={500}>
          {userOf(item).name}
        </Anchor>
      ),
    },
    { label: 'Email', width: '17%', cell: (item) => userOf(item).email },
    {
      label: 'User Type',
      width: 136,
      cell(item) {
        const { userType } = userOf(item);
        return userType && USER_TYPES[userType];
      },
    },
  ];
}

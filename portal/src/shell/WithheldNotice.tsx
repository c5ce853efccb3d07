import { SECOND_FACTOR_GRACE_DAYS } from '@chordae/domain/access/administrators.ts';
import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { DAY_MS } from '@chordae/domain/time.ts';
import { Alert, Anchor } from '@mantine/core';
import { IconShieldLock } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';

function noticeFor({ withheldSites, secondFactorDue, groups }: CurrentUser): string | undefined {
  const isSuperAdmin = groups.some(({ name }) => name === 'SuperAdmin');
  const days = secondFactorDue ? Math.ceil((Date.parse(secondFactorDue) - Date.now()) / DAY_MS) : Infinity;
  if (days <= 0) return 'Your administrator’s role waits for a second factor.';
  if (withheldSites.length > 0)
    return `A second factor is required at ${withheldSites.join(', ')}, and ${isSuperAdmin ? 'your super admin role' : 'your access there'} waits for it.`;
  // The first day is left in peace.
  if (days >= SECOND_FACTOR_GRACE_DAYS) return undefined;
  return `Your administrator’s role will need a second factor within ${days === 1 ? 'a day' : `${days} days`}.`;
}

export function WithheldNotice(): ReactElement | null {
  const user = useSignedInUser();
  const notice = noticeFor(user);
  if (!notice) return null;
  return (
    <Alert
      color="yellow"
      p="xs"
      flex="none"
      icon={<IconShieldLock size={18} />}
      styles={{ message: { fontSize: 'inherit' } }}
      fz="xs"
    >
      {notice}{' '}
      <Anchor component={Link} to={`/profilepage/${user.id}`} inherit>
        Set it up on your profile page
      </Anchor>
      .
    </Alert>
  );
}

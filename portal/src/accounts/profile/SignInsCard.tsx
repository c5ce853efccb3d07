import type { SignInRecord } from '@chordae/domain/access/records.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor, Button } from '@mantine/core';
import type { ReactElement } from 'react';
import { formatMoment, reported, useAnswer } from '../../shell/administration.ts';
import { Card, CardTable, Loaded } from '@chordae/ui/Card.tsx';

const PATH = '/api/account/sign-ins';
// Each browser also claims to be those after it.
const BROWSERS = { 'Edg/': 'Edge', 'Firefox/': 'Firefox', 'Chrome/': 'Chrome', 'Safari/': 'Safari' };
const SYSTEMS = {
  Windows: 'Windows',
  iPhone: 'iPhone',
  iPad: 'iPad',
  Android: 'Android',
  Macintosh: 'Mac',
  Linux: 'Linux',
};

function describe(userAgent: string | null): string {
  const found = [BROWSERS, SYSTEMS].map(
    (names) => Object.entries(names).find(([mark]) => userAgent?.includes(mark))?.[1],
  );
  return found.filter(Boolean).join(' on ') || (userAgent?.slice(0, 30) ?? 'Unknown');
}

const end = (path: string, success: string): Promise<boolean> =>
  reported(api.delete(path), success, 'The sign-in was not ended');

export function SignInsCard(): ReactElement {
  const query = useAnswer<Page<SignInRecord>>(PATH);
  const endOthers = (query.data?.totalCount ?? 0) > 1 && (
    <Button variant="default" onClick={() => end(PATH, 'Other sign-ins ended')}>
      End All Others
    </Button>
  );
  return (
    <Card title="Sign-ins" hint="Where this account is signed in now." action={endOthers}>
      <Loaded query={query}>
        {({ data }) => (
          <CardTable headings={['Browser', 'Address', 'Signed In', 'Last Active', '']}>
            {data.map(({ id, userAgent, address, created, lastActive, locked, current }) => (
              <tr key={id}>
                <td title={userAgent ?? undefined}>
                  {describe(userAgent)} {locked && <StatusBadge tone="neutral">Locked</StatusBadge>}
                </td>
                <td>{address}</td>
                <td>{formatMoment(created)}</td>
                <td>{formatMoment(lastActive)}</td>
                <td>
                  {current ? (
                    <StatusBadge tone="good">This one</StatusBadge>
                  ) : (
                    <Anchor component="button" inherit onClick={() => end(`${PATH}/${id}`, 'Sign-in ended')}>
                      End
                    </Anchor>
                  )}
                </td>
              </tr>
            ))}
          </CardTable>
        )}
      </Loaded>
    </Card>
  );
}

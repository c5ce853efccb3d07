import type { RequestRecord } from '@chordae/domain/access/records.ts';
import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import { api } from '@chordae/ui/client/api.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { Button, Group } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { formatMoment, reported } from '../shell/administration.ts';
import { PagedList } from '../shell/PagedList.tsx';
import { managedSites } from '../shell/roles.ts';
import { AccountStatus, personColumns } from '../accounts/users/columns.tsx';
import { REQUEST_LIST, REQUESTS } from '../accounts/users/paths.ts';
import { SendAccessDialog } from './SendAccessDialog.tsx';

function Decision({ request }: { request: RequestRecord }): ReactElement {
  const { id, accessLevel, userRequestingSite: user, siteRequested: site } = request;
  const { mutate, isPending } = useMutation({
    mutationFn(approved: boolean) {
      const call = api.post(`${REQUESTS}/ApproveSiteRequest`, { id, email: user.email, accessLevel, approved });
      return approved
        ? reported(
            call,
            `${user.name} granted ${ACCESS_LEVELS[accessLevel]} to ${site.siteName}`,
            'Failed to grant access',
          )
        : reported(call, 'Request rejected', 'Failed to reject request');
    },
  });
  return (
    <Group gap={6} wrap="nowrap">
      <Button size="compact-xs" variant="light" disabled={isPending} onClick={() => mutate(true)}>
        Approve
      </Button>
      <Button size="compact-xs" variant="default" disabled={isPending} onClick={() => mutate(false)}>
        Reject
      </Button>
    </Group>
  );
}

const COLUMNS: Column<RequestRecord>[] = [
  ...personColumns((request: RequestRecord) => request.userRequestingSite, 'user'),
  { label: 'Account', cell: (request) => <AccountStatus user={request.userRequestingSite} /> },
  { label: 'Site', orderBy: 'site', cell: (request) => request.siteRequested.siteName },
  { label: 'Access Level', orderBy: 'accessLevel', width: 110, cell: (request) => ACCESS_LEVELS[request.accessLevel] },
  { label: 'Requested', orderBy: 'created', width: 140, cell: (request) => formatMoment(request.created) },
  {
    label: 'Decision',
    unlabelled: true,
    width: 150,
    cell: (request) => request.actions.includes('approve') && <Decision request={request} />,
  },
];

export function SiteRequestList(): ReactElement {
  const sites = managedSites(useSignedInUser());
  const [isSending, setSending] = useState(false);
  return (
    <>
      <PagedList
        label="Site Requests"
        nouns={['request', 'requests']}
        path={REQUEST_LIST}
        columns={COLUMNS}
        tools={
          sites.length > 0 && (
            <Button ml="auto" onClick={() => setSending(true)}>
              Send site access
            </Button>
          )
        }
        whenEmpty="Requests to join your sites appear here."
      />
      {isSending && <SendAccessDialog sites={sites} onClose={() => setSending(false)} />}
    </>
  );
}

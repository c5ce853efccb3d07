import type { AccessRecord, RequestRecord, SiteSummary } from '@chordae/domain/access/records.ts';
import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Anchor, Button, Checkbox, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router';
import { optionsOf, refreshAnswers, reported, useAnswer } from '../../shell/administration.ts';
import { Card, CardTable, Loaded } from '@chordae/ui/Card.tsx';
import { required, useApiForm } from '@chordae/ui/forms/form.ts';
import { FormDialog } from '@chordae/ui/forms/FormDialog.tsx';
import { ACCESS, ACCESS_LIST, REQUEST_LIST, REQUESTS } from '../users/paths.ts';

function ProviderNumber({ access }: { access: AccessRecord }): ReactElement {
  const form = useApiForm({ values: { providerNumber: access.providerNumber ?? '' } });
  const { isDirty } = form.formState;
  async function save(values: object): Promise<void> {
    await api.put(`${ACCESS}/${access.id}`, values);
    toastSuccess('Updated Details');
    await refreshAnswers();
  }
  return (
    <form onSubmit={form.submit(save, 'Update Failed')}>
      <Group gap={6} wrap="nowrap" align="start" w={180}>
        <TextInput
          w={116}
          aria-label={`Provider Number at ${access.site.siteName}`}
          {...form.field('providerNumber')}
        />
        {isDirty && (
          <Button type="submit" px={10} loading={form.isBusy}>
            Save
          </Button>
        )}
      </Group>
    </form>
  );
}

function RequestDialog({ onClose }: { onClose: () => void }): ReactElement {
  const form = useApiForm({ defaultValues: { accessKey: '', accessLevel: 'VIEW_ONLY' } });
  async function send(values: object): Promise<void> {
    const { siteName } = await api.post<SiteSummary>(`${REQUESTS}/RequestSiteAccess`, values);
    toastSuccess('Site Request Sent', `An administrator of ${siteName} will review it.`);
    onClose();
    await refreshAnswers();
  }
  return (
    <FormDialog
      title="Request Site Access"
      submitLabel="Send Request"
      isBusy={form.isBusy}
      onSubmit={form.submit(send, 'Site Request Failed')}
      onClose={onClose}
    >
      <TextInput
        label="Unique Site ID"
        description="The site's administrator can give you this"
        autoComplete="off"
        data-autofocus
        {...form.field('accessKey', required('Unique Site ID is required.'))}
      />
      <NativeSelect
        label="Access Level"
        data={optionsOf(ACCESS_LEVELS)}
        {...form.field('accessLevel', required('Access Level is required.'))}
      />
    </FormDialog>
  );
}

interface Props {
  userId: string;
  isOwn: boolean;
  isSuperAdmin: boolean;
}

export function SiteAccessCard({ userId, isOwn, isSuperAdmin }: Props): ReactElement {
  const theirs = { userIds: userId, orderBy: 'site', pageSize: 1000 };
  const accesses = useAnswer<Page<AccessRecord>>(ACCESS_LIST, theirs);
  const requests = useAnswer<Page<RequestRecord>>(REQUEST_LIST, theirs).data?.data ?? [];
  const [isAsking, setAsking] = useState(false);
  const ask = isOwn && (
    <Button variant="default" onClick={() => setAsking(true)}>
      Request Site Access
    </Button>
  );
  return (
    <Card title="Site Access" action={ask}>
      <Loaded query={accesses}>
        {({ data }) =>
          data.length + requests.length === 0 ? (
            <Text size="xs" c="dimmed">
              {isSuperAdmin ? 'A super admin reaches every site.' : 'No site has been given to this account.'}
            </Text>
          ) : (
            <CardTable headings={['Site', 'Access Level', 'Provider Number', 'HL7 Messaging']}>
              {data.map((access) => (
                <tr key={access.id}>
                  <td>
                    <Anchor component={Link} to={`/site/${access.siteId}`} title={`Site id ${access.siteId}`} inherit>
                      {access.site.siteName}
                    </Anchor>
                  </td>
                  <td>{ACCESS_LEVELS[access.accessLevel]}</td>
                  <td>
                    {access.actions.includes('update') ? <ProviderNumber access={access} /> : access.providerNumber}
                  </td>
                  <td>
                    <Checkbox.Indicator
                      size="xs"
                      disabled
                      checked={access.hl7MessagingEnabled}
                      role="checkbox"
                      aria-checked={access.hl7MessagingEnabled}
                      aria-readonly
                      aria-label="HL7 Messaging"
                    />
                  </td>
                </tr>
              ))}
              {requests.map(({ id, siteRequested, accessLevel }) => (
                <tr key={id}>
                  <td>{siteRequested.siteName}</td>
                  <td>{ACCESS_LEVELS[accessLevel]}</td>
                  <td>
                    <StatusBadge tone="caution">Requested</StatusBadge>
                  </td>
                  <td>
                    {isOwn && (
                      <Anchor
                        component="button"
                        inherit
                        onClick={() => reported(api.delete(`${REQUESTS}/${id}`), 'Request withdrawn', 'Update Failed')}
                      >
                        Withdraw
                      </Anchor>
                    )}
                  </td>
                </tr>
              ))}
            </CardTable>
          )
        }
      </Loaded>
      {isAsking && <RequestDialog onClose={() => setAsking(false)} />}
    </Card>
  );
}

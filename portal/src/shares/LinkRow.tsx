import { counted } from '@chordae/domain/counts.ts';
import { formatDateTime, localDate } from '@chordae/domain/dates.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { DayField } from '@chordae/ui/forms/DayField.tsx';
import { useApiForm } from '@chordae/ui/forms/form.ts';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { endOf, expiryProblem, hasExpired, SHARES, type Link } from './links.ts';

export function LinkRow({ link, timeZone }: { link: Link; timeZone: string }): ReactElement {
  const { id, emailAddress, countVisited, lastVisited } = link;
  const form = useApiForm({ values: { expiryDate: localDate(link.expiryDate, timeZone) } });
  const [ask, dialog] = useConfirm();
  const visits = lastVisited
    ? `${counted(countVisited, 'visit')}, last on ${formatDateTime(lastVisited, timeZone)}`
    : 'Not opened yet';

  async function update({ expiryDate }: { expiryDate: string }): Promise<void> {
    await api.put(`${SHARES}/${id}`, { expiryDate: endOf(expiryDate, timeZone) });
    toastSuccess('Share Link Updated');
  }
  async function revoke(): Promise<void> {
    await api.post(`${SHARES}/RevokeShareLink/${id}`);
    toastSuccess('Share Link Revoked');
  }
  const question = {
    title: 'Revoke this link?',
    message: `${emailAddress} loses access at once. This cannot be undone.`,
  };

  return (
    <form noValidate aria-label={emailAddress} onSubmit={form.submit(update)}>
      <Group gap={8} align="start">
        <div style={{ flex: '1 1 200px', minWidth: 0 }}>
          <Group gap={6} wrap="nowrap">
            <Text size="xs" fw={500} truncate title={emailAddress}>
              {emailAddress}
            </Text>
            {hasExpired(link) && <StatusBadge tone="bad">Expired</StatusBadge>}
          </Group>
          <Text fz={12} c="dimmed">
            {visits}
            {link.hasPasscode && ' · Passcode'}
          </Text>
        </div>
        <DayField
          aria-label="Expires on"
          form={form}
          name="expiryDate"
          w={140}
          whenEmpty="Expiry is required"
          problemOf={(day) => expiryProblem(day, timeZone)}
        />
        <Button type="submit" variant="default" disabled={!form.formState.isDirty} loading={form.isBusy}>
          Update
        </Button>
        <Button
          variant="default"
          c="var(--bad)"
          onClick={() => ask({ ...question, confirmLabel: 'Revoke', destructive: true, onConfirm: revoke })}
        >
          Revoke
        </Button>
      </Group>
      {dialog}
    </form>
  );
}

import type { DeliveryStatus } from '@chordae/domain/entities/choices.ts';
import { formatName } from '@chordae/domain/names.ts';
import { Button, Textarea } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { api } from '../client/api.ts';
import { required, useApiForm } from '../forms/form.ts';
import { FormDialog } from '../forms/FormDialog.tsx';
import { DELIVERIES, kindOf, useDeliveries, type DeliveryRecord } from './deliveries.ts';
import { HistoryEntry, HistoryList, ResendButton } from './History.tsx';

const EVENTS: Record<DeliveryStatus, string> = {
  QUEUED: 'Queued.',
  RETRYING: 'Not delivered, and will be tried again.',
  AWAITING: 'Left for the receiver to collect.',
  RECEIVED: 'Received, but not yet accepted.',
  DELIVERED: 'Acknowledged by the receiver.',
  WITHDRAWN: 'Withdrawn.',
  FAILED: 'Failed.',
};

function WithdrawDialog({ delivery, onClose }: { delivery: DeliveryRecord; onClose: () => void }): ReactElement {
  const form = useApiForm({ defaultValues: { reason: '' } });
  return (
    <FormDialog
      title={`Withdraw the report from ${formatName(delivery.recipient)}`}
      submitLabel="Withdraw"
      isBusy={form.isBusy}
      onClose={onClose}
      onSubmit={form.submit((values) => api.post(`${DELIVERIES}/${delivery.id}/withdraw`, values).then(onClose))}
    >
      <Textarea
        data-autofocus
        label="Reason"
        description="They get it in a message that tells them to discard the report. The signed report stays on file here."
        autosize
        maxLength={500}
        {...form.field('reason', required('Give the reason'))}
      />
    </FormDialog>
  );
}

function Message({ delivery, timeZone }: { delivery: DeliveryRecord; timeZone: string }): ReactElement {
  const { id, recipient, status, controlId, current, created, history, actions, withdrawalReason } = delivery;
  const [isWithdrawing, setWithdrawing] = useState(false);
  const buttons = current && (
    <>
      {actions.includes('withdraw') && !withdrawalReason && (
        <Button variant="subtle" color="gray" size="compact-xs" flex="none" onClick={() => setWithdrawing(true)}>
          Withdraw
        </Button>
      )}
      {actions.includes('resend') && !['QUEUED', 'WITHDRAWN'].includes(status) && (
        <ResendButton path={`${DELIVERIES}/${id}/resend`} failure="HL7 Message Failed" />
      )}
    </>
  );
  return (
    <HistoryEntry
      title={`${kindOf(delivery)} to ${formatName(recipient)}`}
      status={status}
      notes={[recipient.providerNumber, `message ${controlId}`]}
      isCurrent={current}
      events={[{ at: created, status: 'QUEUED', detail: withdrawalReason, times: 1 }, ...history]}
      wording={EVENTS}
      timeZone={timeZone}
      buttons={buttons}
    >
      {isWithdrawing && <WithdrawDialog delivery={delivery} onClose={() => setWithdrawing(false)} />}
    </HistoryEntry>
  );
}

export function DeliveryHistory({ studyId, timeZone }: { studyId: string; timeZone: string }): ReactElement {
  return (
    <HistoryList query={useDeliveries(studyId)}>
      {(delivery) => <Message key={delivery.id} delivery={delivery} timeZone={timeZone} />}
    </HistoryList>
  );
}

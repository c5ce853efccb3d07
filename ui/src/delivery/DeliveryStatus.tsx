import { formatDateTime } from '@chordae/domain/dates.ts';
import { formatName } from '@chordae/domain/names.ts';
import { isSameDoctor } from '@chordae/domain/referrers.ts';
import type { DoctorName } from '@chordae/domain/reports/document.ts';
import { Button, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { api, explain } from '../client/api.ts';
import { useStudy } from '../study/study.ts';
import { toastError } from '../feedback/toast.ts';
import { useDeliveries } from './deliveries.ts';
import { DeliveryBadge } from './DeliveryBadge.tsx';
import { DeliveryHistory } from './DeliveryHistory.tsx';

/** Where the signed report has got to, for each of its recipients. */
export function DeliveryStatus({ studyId }: { studyId: string }): ReactElement | null {
  const study = useStudy(studyId).data;
  const deliveries = useDeliveries(studyId);
  const [showsHistory, showHistory] = useState(false);
  const send = useMutation({
    mutationFn: () => api.post(`/api/entity/StudyEntity/SendReport/${studyId}`),
    onError: (error) => toastError('HL7 Message Failed', error),
  });
  if (deliveries.error)
    return (
      <Text size="xs" c="var(--bad)">
        {explain(deliveries.error)}
      </Text>
    );
  if (!study || !deliveries.data) return null;

  const { timeZone } = study.patient.site;
  const latest = deliveries.data.filter(({ current }) => current).toReversed();
  // An accepted withdrawal is history once its doctor has been sent the right patient's report.
  const hasReport = (doctor: DoctorName): boolean =>
    latest.some(({ recipient, withdrawalReason }) => !withdrawalReason && isSameDoctor(recipient, doctor));
  const rows = latest.filter(({ status, recipient }) => status !== 'WITHDRAWN' || !hasReport(recipient));
  const isSettled = rows.every(({ status }) => status !== 'QUEUED' && status !== 'RETRYING');
  return (
    <Group justify="space-between" align="flex-start" wrap="nowrap" data-testid="deliveries">
      <Stack gap={4}>
        {rows.length === 0 && (
          <Text size="xs" c="dimmed">
            Not sent: the site had no HL7 provider when this was signed.
          </Text>
        )}
        {rows.map(({ id, status, recipient, acknowledged, problem, withdrawalReason }) => (
          <div key={id}>
            <Group gap={8}>
              <DeliveryBadge status={status} />
              <Text size="xs">
                {withdrawalReason && status !== 'WITHDRAWN' && 'Withdrawal to '}
                {formatName(recipient)}
              </Text>
              <Text size="xs" c="dimmed">
                {acknowledged && formatDateTime(acknowledged, timeZone)}
              </Text>
            </Group>
            <Text size="xs" c="dimmed">
              {problem}
            </Text>
          </div>
        ))}
      </Stack>
      <Group gap={6} flex="none">
        {deliveries.data.length > 0 && (
          <Button variant="subtle" size="compact-xs" onClick={() => showHistory(true)}>
            History
          </Button>
        )}
        {isSettled && study.actions.includes('send') && (
          <Button variant="default" size="compact-xs" loading={send.isPending} onClick={() => send.mutate()}>
            {rows.length > 0 ? 'Send again' : 'Send'}
          </Button>
        )}
      </Group>
      {showsHistory && (
        <Modal opened title="Delivery History" size="xl" onClose={() => showHistory(false)}>
          <DeliveryHistory studyId={studyId} timeZone={timeZone} />
        </Modal>
      )}
    </Group>
  );
}

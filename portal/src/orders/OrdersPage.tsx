import { formatDate } from '@chordae/domain/dates.ts';
import { STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { InboundMessage, ORDER_STATUSES } from '@chordae/domain/entities/orders.ts';
import { formatName, formatPatientName } from '@chordae/domain/names.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm } from '@chordae/ui/forms/ConfirmDialog.tsx';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { RowMenu } from '@chordae/ui/tables/RowMenu.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { studyPagePath } from '@chordae/ui/study/viewer-frame.ts';
import { Anchor } from '@mantine/core';
import { IconPlayerPlay, IconX } from '@tabler/icons-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useSignedInUser } from '../accounts/SignedIn.tsx';
import { formatMoment, refreshAnswers } from '../shell/administration.ts';
import { DashboardTabs } from '../shell/DashboardTabs.tsx';
import { PagedList } from '../shell/PagedList.tsx';
import { sitesWhereMay } from '../shell/roles.ts';
import { ORDERS, StartDialog, type OrderRecord } from './StartDialog.tsx';

const REFRESH_MS = 5000;
const MESSAGES = `/api/entity/${InboundMessage.name}`;
const WHEN_EMPTY: Record<OrderRecord['status'], string> = {
  BOOKED: 'Orders come by HL7, from a system that a super admin has added as an HL7 sender.',
  STARTED: 'An order moves here with its first image, or when someone chooses Start Study.',
  CANCELLED: 'An order moves here when it is cancelled, here or by the system that sent it.',
};

function useSiteColumns<Item extends { siteId: string }>(
  label: string,
  timeOf: (item: Item) => string,
): Column<Item>[] {
  const { sites } = useSignedInUser();
  const siteOf = ({ siteId }: Item): (typeof sites)[number] | undefined => sites.find(({ id }) => id === siteId);
  return [
    { label, width: 136, cell: (item) => formatMoment(timeOf(item), siteOf(item)?.timeZone) },
    { label: 'Site', width: '12%', cell: (item) => siteOf(item)?.siteName },
  ];
}

function OrderList({ status }: { status: OrderRecord['status'] }): ReactElement {
  const [starting, start] = useState<OrderRecord>();
  const [ask, question] = useConfirm();
  const cancel = (order: OrderRecord): void =>
    ask({
      title: `Cancel the order for ${formatPatientName(order.patient)}`,
      message: 'It leaves the carts’ worklist. The system that sent it is not told.',
      confirmLabel: 'Cancel Order',
      destructive: true,
      onConfirm: () => api.post(`${ORDERS}/${order.id}/cancel`).then(refreshAnswers),
    });
  function lastCell(order: OrderRecord): ReactNode {
    if (order.studyId)
      return (
        <Anchor component={Link} to={studyPagePath(order.studyId)} inherit>
          View
        </Anchor>
      );
    if (status !== 'BOOKED' || !order.actions.includes('manage')) return null;
    const actions = [
      { label: 'Start Study', icon: IconPlayerPlay, onClick: () => start(order) },
      { label: 'Cancel Order', icon: IconX, destructive: true, onClick: () => cancel(order) },
    ];
    return <RowMenu actions={actions} />;
  }
  const columns: Column<OrderRecord>[] = [
    ...useSiteColumns<OrderRecord>('Scheduled', ({ scheduledAt }) => scheduledAt),
    {
      label: 'Patient Name',
      cell: ({ patient }) => (
        <Anchor component={Link} to={`/patientprofile/${patient.id}`} inherit fw={600} c="inherit">
          {formatPatientName(patient)}
        </Anchor>
      ),
    },
    { label: 'Patient Id', width: 110, cell: ({ patient }) => patient.patientId },
    { label: 'D.O.B', width: 96, cell: ({ patient: { dob } }) => dob && formatDate(dob) },
    { label: 'Ordered', cell: ({ description }) => description },
    {
      label: 'Study Type',
      width: 130,
      cell: ({ studyType }) =>
        studyType ? STUDY_TYPES[studyType] : <StatusBadge tone="caution">Not recognised</StatusBadge>,
    },
    { label: 'Accession', width: 116, cell: ({ accessionNumber }) => accessionNumber },
    { label: 'Referrer', cell: ({ referrer }) => referrer && formatName(referrer) },
    {
      label: 'Urgency',
      width: 84,
      cell: ({ urgent }) => (urgent ? <StatusBadge tone="bad">Urgent</StatusBadge> : 'Routine'),
    },
    { label: 'Actions', unlabelled: true, width: 56, cell: lastCell },
  ];
  return (
    <>
      <PagedList
        label="Orders"
        nouns={['order', 'orders']}
        path={`${ORDERS}/order_list`}
        filters={{ status }}
        columns={columns}
        refetchInterval={REFRESH_MS}
        whenEmpty={WHEN_EMPTY[status]}
      />
      {starting && <StartDialog order={starting} onClose={() => start(undefined)} />}
      {question}
    </>
  );
}

function RefusedList(): ReactElement {
  const columns: Column<Row<typeof InboundMessage>>[] = [
    ...useSiteColumns<Row<typeof InboundMessage>>('Received', ({ modified }) => modified),
    { label: 'Message', width: 100, cell: ({ messageType }) => messageType.replace('^', ' ') },
    { label: 'Control Id', width: 200, cell: ({ controlId }) => controlId },
    { label: 'Why it was refused', cell: ({ problem }) => problem },
  ];
  return (
    <PagedList
      label="Refused messages"
      nouns={['refused message', 'refused messages']}
      path={MESSAGES}
      filters={{ accepted: false }}
      columns={columns}
      refetchInterval={REFRESH_MS}
      whenEmpty="A message that cannot be taken is listed here, and its sender is told why."
    />
  );
}

export default function OrdersPage(): ReactElement {
  const [address, setAddress] = useSearchParams();
  const seesMessages = sitesWhereMay(useSignedInUser(), InboundMessage.rights.read).length > 0;
  const tabs = Object.entries(ORDER_STATUSES).map(([key, label]) => ({
    key,
    label,
    content: <OrderList status={key as OrderRecord['status']} />,
  }));
  return (
    <DashboardTabs
      chosen={address.get('tab')}
      onChoose={(tab) => setAddress({ tab }, { replace: true })}
      tabs={[
        ...tabs,
        ...(seesMessages ? [{ key: 'refused', label: 'Refused Messages', content: <RefusedList /> }] : []),
      ]}
    />
  );
}

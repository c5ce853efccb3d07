import { MAIL_STATUSES, type Mail } from '@chordae/domain/entities/accounts.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import type { Column } from '@chordae/ui/tables/DataTable.tsx';
import { StatusBadge } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Anchor, Modal, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useSignInOptions } from '../accounts/sign-in.ts';
import { formatMoment, useAnswer } from '../shell/administration.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { PagedList } from '../shell/PagedList.tsx';
import { Secret } from '@chordae/ui/forms/Secret.tsx';

type Envelope = Row<typeof Mail>;

const PATH = '/api/entity/MailEntity';
const REFRESH_MS = 5000;
const TONES = { QUEUED: 'caution', SENT: 'good', FAILED: 'bad', KEPT: 'neutral' } as const;

function OpenedMail({ mail, onClose }: { mail: Envelope; onClose: () => void }): ReactElement {
  return (
    <Modal opened size="xl" title={mail.subject} onClose={onClose}>
      <Text size="xs" c="dimmed" mb="xs">
        For {mail.recipient}. Pass it on to nobody else.
      </Text>
      <Loaded query={useAnswer<{ text: string }>(`${PATH}/${mail.id}/text`)}>
        {({ text }) => <Secret label="Text" value={text} />}
      </Loaded>
    </Modal>
  );
}

export default function OutboxPage(): ReactElement {
  const [opened, open] = useState<Envelope>();
  const columns: Column<Envelope>[] = [
    { label: 'Written', orderBy: 'created', width: 140, cell: (mail) => formatMoment(mail.created) },
    { label: 'To', orderBy: 'recipient', cell: (mail) => mail.recipient },
    {
      label: 'Subject',
      width: '32%',
      cell: (mail) =>
        mail.status === 'KEPT' ? (
          <Anchor
            component="button"
            inherit
            truncate
            display="block"
            maw="100%"
            title={mail.subject}
            onClick={() => open(mail)}
          >
            {mail.subject}
          </Anchor>
        ) : (
          mail.subject
        ),
    },
    {
      label: 'Status',
      orderBy: 'status',
      width: 130,
      cell: ({ status }) => <StatusBadge tone={TONES[status]}>{MAIL_STATUSES[status]}</StatusBadge>,
    },
    { label: 'Problem', cell: (mail) => mail.problem },
  ];
  const note = useSignInOptions()?.sendsMail === false && (
    <Text size="xs" c="dimmed">
      No SMTP server is set, so mail stays here. Open a message to pass its link on.
    </Text>
  );
  return (
    <>
      <PagedList
        label="Mail"
        nouns={['message', 'messages']}
        path={PATH}
        columns={columns}
        tools={note}
        whenEmpty="Mail is listed here for 30 days."
        refetchInterval={REFRESH_MS}
      />
      {opened && <OpenedMail mail={opened} onClose={() => open(undefined)} />}
    </>
  );
}

import { ShareLink } from '@chordae/domain/entities/shares.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { Loaded } from '@chordae/ui/Card.tsx';
import { Secret } from '@chordae/ui/forms/Secret.tsx';
import { Divider, Modal, Stack, Text, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { LinkRow } from './LinkRow.tsx';
import { SHARES, type Link } from './links.ts';
import { NewLinkForm, type SentLink } from './NewLinkForm.tsx';

export default function ShareDialog({ study, onClose }: StudyDialogProps): ReactElement {
  const { timeZone } = study.patient.site;
  const [sent, setSent] = useState<SentLink>();
  const links = useQuery({
    queryKey: ['study', study.id, ShareLink.name],
    queryFn: () => api.get<Page<Link>>(SHARES, { studyId: study.id, revoked: false, pageSize: 200 }),
  });
  return (
    <Modal opened size={640} title="Share Study" onClose={onClose}>
      <Stack gap="xs">
        <Text size="xs" c="dimmed">
          {describeStudy(study)}
        </Text>
        <Text size="xs">
          The recipient sees this study’s images and signed report, and nothing else.
          {!study.reportingDoctorId && ' No report has been signed yet: it will appear once it is.'}
          {study.storage !== 'AVAILABLE' && ' Its images are archived. Sharing restores them, which can take hours.'}
        </Text>
        <NewLinkForm studyId={study.id} timeZone={timeZone} onSent={setSent} onClose={onClose} />
        {sent && links.data?.data.some(({ id }) => id === sent.id) && (
          <>
            <Text size="xs" c={sent.mailStatus === 'KEPT' ? 'var(--caution)' : undefined} role="status">
              {sent.mailStatus === 'KEPT'
                ? `No mail server is set up, so pass this link to ${sent.emailAddress} yourself.`
                : `This link is on its way to ${sent.emailAddress}.`}{' '}
              It is shown only now.
            </Text>
            <Secret label="Share link" value={sent.shareUrl} />
          </>
        )}
        <Divider my={4} color="var(--line)" />
        <Title order={3} size="h4">
          Existing links
        </Title>
        <Loaded query={links}>
          {({ data }) =>
            data.length === 0 ? (
              <Text size="xs" c="dimmed">
                This study is not shared with anyone.
              </Text>
            ) : (
              data.map((link) => <LinkRow key={link.id} link={link} timeZone={timeZone} />)
            )
          }
        </Loaded>
      </Stack>
    </Modal>
  );
}

import { PACS_CONTENTS, type PacsContent } from '@chordae/domain/entities/pacs.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import { familyOf } from '@chordae/domain/worklist/study-state.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Divider, Group, Modal, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactElement } from 'react';
import { describeStudy } from '../worklist/describe-study.ts';
import type { StudyDialogProps } from '../worklist/study-actions.ts';
import { PacsHistory } from './PacsHistory.tsx';

function choicesFor(study: StudyRecord): { content: PacsContent; hint: string; isOpen: boolean }[] {
  const { studyType, reportStatus, amendmentNeeded, studyInstanceUID } = study;
  const obstacle = isConfirmed(reportStatus) ? amendmentNeeded && 'Amend the report first' : 'Not yet confirmed';
  const signed = (content: PacsContent, hint: string): { content: PacsContent; hint: string; isOpen: boolean } => ({
    content,
    hint: obstacle ?? hint,
    isOpen: !obstacle,
  });
  const hasFiles = studyInstanceUID !== null && study.studyFilesCount > 0;
  return [
    signed('REPORT', 'As a PDF'),
    ...(familyOf(studyType) === 'ECHO' ? [signed('MEASUREMENTS', 'As a structured report')] : []),
    { content: 'IMAGES', hint: hasFiles ? 'All of its DICOM files' : 'It has none', isOpen: hasFiles },
  ];
}

function SendForm({ study }: { study: StudyRecord }): ReactElement {
  const [contents, setContents] = useState<string[]>([]);
  const send = useMutation({
    mutationFn: () => api.post(`/api/entity/StudyEntity/${study.id}/sendToPacs`, { contents }),
    onSuccess: () => setContents([]),
    onError: (error) => toastError('Not sent to the PACS', error),
  });
  return (
    <Group justify="space-between" wrap="nowrap">
      <Checkbox.Group aria-label="What to send" value={contents} onChange={setContents}>
        <Group gap="lg" align="start">
          {choicesFor(study).map(({ content, hint, isOpen }) => (
            <Checkbox
              key={content}
              value={content}
              label={PACS_CONTENTS[content]}
              description={hint}
              disabled={!isOpen}
            />
          ))}
        </Group>
      </Checkbox.Group>
      <Button flex="none" disabled={contents.length === 0} loading={send.isPending} onClick={() => send.mutate()}>
        Send
      </Button>
    </Group>
  );
}

export default function SendToPacs({ study, onClose }: StudyDialogProps): ReactElement {
  const maySend = study.actions.includes('send');
  return (
    <Modal opened title={maySend ? 'Send to PACS' : 'PACS History'} size="lg" onClose={onClose}>
      <Stack gap="sm">
        <Text size="xs">{describeStudy(study)}</Text>
        {maySend && <SendForm study={study} />}
        <Divider label="History" labelPosition="left" />
        <PacsHistory studyId={study.id} timeZone={study.patient.site.timeZone} />
      </Stack>
    </Modal>
  );
}

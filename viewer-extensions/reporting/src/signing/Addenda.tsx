import { formatDateTime } from '@chordae/domain/dates.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Modal, Text, Textarea } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ReactElement } from 'react';
import classes from '../editor/Editor.module.css';
import { useKeptText, useOpenStudy, useReport } from '../session/hooks.ts';
import { refreshStudy, reportPath } from '../session/queries.ts';

export function Addenda(): ReactElement {
  const addenda = useReport(({ report }) => report.signed?.addenda);
  const { timeZone } = useOpenStudy().patient.site;
  return (
    <>
      {addenda?.map(({ doctor, signedAt, text }) => (
        <section key={signedAt}>
          <h3 className={classes.heading}>
            Addendum by {doctor.name}, {formatDateTime(signedAt, timeZone)}
          </h3>
          <Text size="xs" px={6} style={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}>
            {text}
          </Text>
        </section>
      ))}
    </>
  );
}

export function AddendumButton(): ReactElement {
  const { id, patient } = useOpenStudy();
  const [text, setText] = useKeptText('addendum');
  const [opened, { open, close }] = useDisclosure(false);
  const sign = useMutation({
    mutationFn: () => api.post(`${reportPath(id)}/addendum`, { text }),
    async onSuccess() {
      setText('');
      close();
      toastSuccess('Addendum signed');
      await refreshStudy(id);
    },
  });
  return (
    <>
      <Button variant="default" onClick={open}>
        {text ? 'Continue addendum' : 'Add addendum'}
      </Button>
      <Modal
        opened={opened}
        onClose={close}
        title={`Addendum for ${formatPatientName(patient)}`}
        size="lg"
        data-work-pane
      >
        <Textarea
          data-autofocus
          label="Addendum"
          description="The confirmed report stays as it is. It is sent again with this note above it, under your name."
          autosize
          minRows={4}
          maxRows={16}
          maxLength={MAX_SENTENCE}
          value={text}
          error={sign.error && explain(sign.error)}
          onChange={({ target }) => setText(target.value)}
        />
        <Group justify="flex-end" gap="xs" mt="sm">
          <Button variant="default" onClick={close}>
            Not now
          </Button>
          <Button disabled={!text.trim()} loading={sign.isPending} onClick={() => sign.mutate()}>
            Sign addendum
          </Button>
        </Group>
      </Modal>
    </>
  );
}

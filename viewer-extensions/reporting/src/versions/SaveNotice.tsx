import { comparableText } from '@chordae/domain/reports/text.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { Button, Group, Modal, SimpleGrid, Text } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { useReport, useSession } from '../session/hooks.ts';
import pane from '../WorkPane.module.css';
import { Difference } from './Difference.tsx';

function Conflict(): ReactElement {
  const session = useSession();
  const { report, content, context } = useReport((state) => state);
  const [opened, setOpened] = useState(true);
  const mine = comparableText(content, context.template);
  const theirs = comparableText(report.reportDataGenerated, context.template);
  const mayKeep = report.actions.includes('edit') || report.actions.includes('amend');
  const what = `${report.authorName ?? 'Someone'} ${report.reportStatus === 'CONFIRMED' ? 'confirmed' : 'saved'} this report while you were editing it.`;
  return (
    <div className={pane.notice} role="alert">
      <span>
        <strong>Not saved.</strong> {what}
      </span>
      <Button variant="default" size="compact-xs" flex="none" onClick={() => setOpened(true)}>
        Compare
      </Button>
      <Modal
        opened={opened}
        onClose={() => setOpened(false)}
        title="Two versions of this report"
        size={1040}
        data-work-pane
      >
        <Text size="xs" mb="xs">
          {what} What only one of them says is marked.{' '}
          {mayKeep
            ? 'If you keep yours, theirs stays among the versions.'
            : 'You can no longer change it: copy what you need before you continue.'}
        </Text>
        <SimpleGrid cols={2} spacing="xs" verticalSpacing={4}>
          <Text size="xs" fw={600}>
            Yours, not saved
          </Text>
          <Text size="xs" fw={600}>
            Theirs, version {report.version}
          </Text>
          <Difference label="Your version" before={theirs} after={mine} additionsOnly />
          <Difference label="Their version" before={mine} after={theirs} additionsOnly />
        </SimpleGrid>
        <Group justify="flex-end" gap="xs" mt="sm">
          <Button variant="default" onClick={() => session.discard()}>
            Discard mine and use theirs
          </Button>
          {mayKeep && (
            <Button
              onClick={() =>
                session.overrule().catch((error: unknown) => toastError('Error saving report data', error))
              }
            >
              Keep mine
            </Button>
          )}
        </Group>
      </Modal>
    </div>
  );
}

/** Stays for as long as there is typed text that the server would not take. */
export function SaveNotice(): ReactElement | null {
  const session = useSession();
  const conflict = useReport((state) => state.conflict);
  const failure = useReport((state) => state.failure);
  if (conflict) return <Conflict />;
  if (!failure) return null;
  return (
    <div className={pane.notice} role="alert">
      <span>
        <strong>Not saved.</strong> {explain(failure)} Your text is kept in this browser, and saving is being retried.
      </span>
      <Button variant="default" size="compact-xs" flex="none" onClick={() => session.autosave()}>
        Retry now
      </Button>
    </div>
  );
}

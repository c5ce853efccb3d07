import { formatDateTime } from '@chordae/domain/dates.ts';
import { useConfirm, type Question } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { DeliveryStatus } from '@chordae/ui/delivery/DeliveryStatus.tsx';
import { Button, Group, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { useShortcuts } from '../use-shortcuts.ts';
import classes from '../WorkPane.module.css';
import { AddendumButton } from './Addenda.tsx';
import { CriticalButton, CriticalFindings } from './Critical.tsx';

export function SignedBar(): ReactElement | null {
  const [ask, dialog] = useConfirm();
  const session = useSession();
  const { signed, actions } = useReport(({ report }) => report);
  const { patient, amendmentNeeded } = useOpenStudy();
  const { timeZone } = patient.site;
  const amend: Question = {
    title: 'This study is already confirmed',
    message: 'Are you sure you want to make changes to the report?',
    onConfirm: () => session.save({ isAutosave: true }),
  };
  useShortcuts({ 'Alt+KeyA': () => actions.includes('amend') && ask(amend) });
  if (!signed?.signature) return null;
  const { doctor, signedAt, amendmentReason } = signed.signature;
  return (
    <div className={classes.bar}>
      <Text size="xs">
        {amendmentReason ? 'Amended' : 'Confirmed'} by {doctor.name}, {formatDateTime(signedAt, timeZone)}
        {amendmentReason && `: ${amendmentReason}`}
      </Text>
      {amendmentNeeded && (
        <Text size="xs" c="var(--bad)" role="alert">
          This report needs an amendment. {amendmentNeeded}
        </Text>
      )}
      <CriticalFindings />
      <DeliveryStatus studyId={session.studyId} />
      {actions.includes('addendum') && (
        <Group gap={6} justify="flex-end">
          <CriticalButton />
          <AddendumButton />
          {actions.includes('amend') && (
            <Button variant="default" title="Alt+A" onClick={() => ask(amend)}>
              Amend report
            </Button>
          )}
        </Group>
      )}
      {dialog}
    </div>
  );
}

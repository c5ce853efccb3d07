import { formatDateTime } from '@chordae/domain/dates.ts';
import { USER_TYPES, type ReportStatus } from '@chordae/domain/entities/choices.ts';
import { HOLTER_EVENTS } from '@chordae/domain/entities/holter.ts';
import { isConfirmed } from '@chordae/domain/holter/status.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { api, explain } from '@chordae/ui/client/api.ts';
import { EmptyState, ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { StatusBadge, type Tone } from '@chordae/ui/feedback/StatusBadge.tsx';
import { Button, Group, Textarea } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, type ReactElement } from 'react';
import { useKeptText, useOpenStudy, useSession } from '../session/hooks.ts';
import { refreshStudy } from '../session/queries.ts';
import classes from './Holter.module.css';
import { threadPath, useThread, type Step } from './thread.ts';

const TONES: Partial<Record<Step['event'], Tone>> = {
  CHANGES_REQUESTED: 'caution',
  CONFIRMED: 'good',
  AMENDED: 'good',
};

function Entry({ step }: { step: Step }): ReactElement {
  const { event, authorName, authorType, created, correspondence, fileName } = step;
  const { timeZone } = useOpenStudy().patient.site;
  return (
    <li>
      <header>
        <b>{authorName ?? 'Received automatically'}</b>
        <span>{authorType && USER_TYPES[authorType]}</span>
        <time dateTime={created}>{formatDateTime(created, timeZone)}</time>
      </header>
      {event !== 'MESSAGE' && (
        <Group gap={8}>
          <StatusBadge tone={TONES[event] ?? 'neutral'}>{HOLTER_EVENTS[event]}</StatusBadge>
          {fileName}
        </Group>
      )}
      {correspondence && <p>{correspondence}</p>}
    </li>
  );
}

function Composer(): ReactElement {
  const session = useSession();
  const { id, reportStatus: status, actions, amending } = useOpenStudy();
  const [text, setText] = useKeptText('correspondence');
  const send = useMutation({
    async mutationFn(reportStatus?: ReportStatus) {
      // Whoever is told to look must find the report as it is on this screen.
      if (reportStatus && !(await session.autosave()))
        throw new Error('The report has unsaved changes. Save it first.');
      await api.post(threadPath(id), { correspondence: text, reportStatus });
    },
    onSuccess() {
      setText('');
      return refreshStudy(id);
    },
  });
  const isOpen = !isConfirmed(status) || amending;
  const isPending = status === 'CARDIOLOGIST_CHANGES_PENDING';
  const isEmpty = !text.trim();
  return (
    <fieldset className={classes.composer} disabled={send.isPending}>
      <Textarea
        aria-label="Message"
        placeholder="Write to the team. Messages are never printed or sent out."
        autosize
        minRows={2}
        maxRows={8}
        maxLength={MAX_SENTENCE}
        value={text}
        error={send.error && explain(send.error)}
        onChange={({ target }) => setText(target.value)}
      />
      <Group gap={6} justify="flex-end">
        <Button variant="default" disabled={isEmpty} onClick={() => send.mutate(undefined)}>
          Send message
        </Button>
        {isOpen && !isPending && actions.includes('sign') && (
          <Button variant="light" disabled={isEmpty} onClick={() => send.mutate('CARDIOLOGIST_CHANGES_PENDING')}>
            Request changes
          </Button>
        )}
        {isOpen && isPending && (
          <Button variant="light" onClick={() => send.mutate('AWAITING_CARDIOLOGIST_CONFIRMATION')}>
            Changes made: return for confirmation
          </Button>
        )}
      </Group>
    </fieldset>
  );
}

/** Everything that has been said and done about the report, oldest first. */
export function Correspondence(): ReactElement {
  const study = useOpenStudy();
  const { data: steps, error, refetch } = useThread(study);
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => list.current?.scrollTo(0, list.current.scrollHeight), [steps]);
  if (!steps) return error ? <ErrorState error={error} onRetry={refetch} /> : <LoadingState />;
  return (
    <>
      {steps.length === 0 ? (
        <EmptyState title="No correspondence yet">
          Uploads, requests for changes and messages are listed here.
        </EmptyState>
      ) : (
        <ol ref={list} className={classes.thread} aria-label="Correspondence" tabIndex={0}>
          {steps.map((step) => (
            <Entry key={step.id} step={step} />
          ))}
        </ol>
      )}
      {study.actions.includes('report') && <Composer />}
    </>
  );
}

/** Above the report, so that nobody works on it without seeing what was last said. */
export function LastWord({ onOpen }: { onOpen: () => void }): ReactElement | null {
  const study = useOpenStudy();
  const steps = useThread(study).data ?? [];
  const isPending = study.reportStatus === 'CARDIOLOGIST_CHANGES_PENDING';
  const step = steps.findLast(({ event, correspondence }) =>
    isPending ? event === 'CHANGES_REQUESTED' : correspondence,
  );
  if (!step || isConfirmed(study.reportStatus)) return null;
  return (
    <div className={classes.lastWord} data-pending={isPending || undefined} role="note">
      <p>
        <b>{isPending ? `Changes requested by ${step.authorName}` : step.authorName}</b>
        {step.correspondence && `: ${step.correspondence}`}
      </p>
      <Button variant="subtle" size="compact-xs" flex="none" onClick={onOpen}>
        {study.actions.includes('report') ? 'Reply' : 'Read'}
      </Button>
    </div>
  );
}

import { formatDateTime } from '@chordae/domain/dates.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { MAX_SENTENCE } from '@chordae/domain/reports/content.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useConfirm, type Question } from '@chordae/ui/forms/ConfirmDialog.tsx';
import { nextUnreportedStudy } from '@chordae/ui/study/reading-queue.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { Button, Checkbox, Group, Text, Textarea } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { editorFor } from '../measurements/editing/editor.ts';
import { useKeptText, useOpenStudy, useReport, useSession } from '../session/hooks.ts';
import { refreshStudy, reportPath } from '../session/queries.ts';
import { useShortcuts } from '../use-shortcuts.ts';
import classes from '../WorkPane.module.css';
import { CriticalButton, CriticalFindings } from './Critical.tsx';
import { SignDialog } from './SignDialog.tsx';
import { SignedBar } from './SignedBar.tsx';
import { Urgency } from './Urgency.tsx';
import { useUpcoming } from './use-upcoming.ts';

type Then = 'stay' | 'exit' | 'next';
const SIGN_LABELS: Record<Then, string> = { stay: 'Sign', exit: 'Sign and exit', next: 'Sign and next' };
const saveFailed = (error: unknown): void => toastError('Error saving report data', error);

function SaveState(): ReactElement {
  const unsaved = useReport((state) => state.unsaved);
  const saved = useReport(({ report }) => report.created);
  const { timeZone } = useOpenStudy().patient.site;
  return (
    <Text fz={12} c="dimmed" ml="auto" truncate data-testid="save-state">
      {unsaved ? 'Unsaved changes' : saved ? `Saved ${formatDateTime(saved, timeZone).slice(-5)}` : 'Automatic draft'}
    </Text>
  );
}

interface Props {
  tab: string;
  onShowReport: () => void;
  onLeave: (nextStudyId: string | null) => void;
  onUpcoming?: (nextStudyId: string) => void;
}

/** Saving and confirming. Its shortcuts work from every tab. */
export function ReportBar({ tab, onShowReport, onLeave, onUpcoming }: Props): ReactElement {
  const session = useSession();
  const { studyId } = session;
  const editable = useReport((state) => state.editable);
  const maySign = useReport(({ report }) => report.actions.includes('sign')) && editable;
  const amending = useReport(({ report }) => report.amending);
  const nextId = useUpcoming(studyId, maySign, onUpcoming);
  const [confirm, setConfirm] = useState(false);
  const { studyType, patient } = useOpenStudy();
  const isHolter = isHolterLike(studyType);
  const [request, setRequest] = useKeptText('changesRequested');
  const [requesting, setRequesting] = useState(request !== '');
  const [signing, setSigning] = useState<Then>();
  const [ask, question] = useConfirm();

  async function save(then: Then): Promise<void> {
    if (!editable) return;
    if (confirm || then === 'next') return setSigning(maySign && !requesting ? then : undefined);
    const measured = await editorFor(studyId).save();
    if (requesting && maySign) {
      await session.save({ reportStatus: 'CARDIOLOGIST_CHANGES_PENDING', correspondence: request });
      setRequest('');
      setRequesting(false);
    } else await session.save({ reportStatus: 'PROVISIONAL' });
    toastSuccess(tab === 'wallMotion' ? 'Segments Updated' : 'Report Saved', 'Report updated');
    if (then === 'exit' && measured) onLeave(null);
  }
  const saving = (then: Then) => (): Promise<void> => save(then).catch(saveFailed);

  async function afterSigning(): Promise<void> {
    setSigning(undefined);
    setConfirm(false);
    // It is named, since it may show over the next patient's unsigned report.
    toastSuccess(isHolter ? 'Holter Report Signed' : 'Report confirmed', formatPatientName(patient));
    if (signing === 'exit') onLeave(null);
    if (signing !== 'next') return;
    const late = async (): Promise<string | null> =>
      (await nextUnreportedStudy(studyId).catch(() => undefined))?.id ?? null;
    onLeave(nextId === undefined ? await late() : nextId);
  }

  const discard: Question = {
    title: 'Discard this amendment',
    message: isHolter
      ? 'The confirmed report stays as it is. Test data uploaded since it was signed is removed.'
      : 'The confirmed report stays as it is, and its measurements and key images are put back.',
    destructive: true,
    async onConfirm() {
      await session.autosave();
      await api.delete(`${reportPath(studyId)}/amendment`);
      session.discard();
      await refreshStudy(studyId);
    },
  };
  useShortcuts({ 'Mod+KeyS': saving('stay'), 'Mod+Enter': saving('next') });

  const shown = !['measurements', 'previous', 'correspondence'].includes(tab);
  return (
    <>
      {shown && !editable && <SignedBar />}
      {shown && editable && (
        <div className={classes.bar}>
          <CriticalFindings />
          {requesting && (
            <Textarea
              autoFocus
              aria-label="Changes to make"
              placeholder="Say what should change, then save."
              autosize
              maxRows={5}
              maxLength={MAX_SENTENCE}
              value={request}
              onChange={({ target }) => setRequest(target.value)}
            />
          )}
          <Group style={{ gap: '4px 12px' }}>
            <Urgency />
            <CriticalButton />
            {maySign && (
              <Checkbox
                label="Confirm report"
                checked={confirm}
                disabled={requesting}
                onChange={({ target }) => setConfirm(target.checked)}
              />
            )}
            {maySign && isHolter && (
              <Checkbox
                label="Changes Requested"
                checked={requesting}
                disabled={confirm}
                onChange={({ target }) => setRequesting(target.checked)}
              />
            )}
            {amending && (
              <Button
                variant="subtle"
                color="gray"
                px={6}
                ml="auto"
                aria-label="Discard amendment"
                onClick={() => ask(discard)}
              >
                Discard
              </Button>
            )}
          </Group>
          <Group gap={6} wrap="nowrap">
            <Button variant="default" px={10} flex="none" onClick={saving('exit')}>
              Save &amp; Exit
            </Button>
            <Button variant="default" px={10} flex="none" title="Ctrl+S" onClick={saving('stay')}>
              Save
            </Button>
            <SaveState />
            {maySign && (
              <Button flex="none" px={10} disabled={requesting} onClick={saving('next')}>
                Confirm and next
                <span className={classes.shortcut} aria-hidden>
                  Ctrl+↵
                </span>
              </Button>
            )}
          </Group>
        </div>
      )}
      {signing && (
        <SignDialog
          label={SIGN_LABELS[signing === 'next' && nextId === null ? 'exit' : signing]}
          onSigned={afterSigning}
          onClose={() => {
            setSigning(undefined);
            onShowReport();
          }}
        />
      )}
      {question}
    </>
  );
}

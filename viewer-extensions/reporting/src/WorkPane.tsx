import { formatDate, localDate } from '@chordae/domain/dates.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { formatPatientName } from '@chordae/domain/names.ts';
import { warmPdfViewer } from '@chordae/ui/documents/FileViewer.tsx';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { postToStudy, useStudyMessages } from '@chordae/ui/study/study-channel.ts';
import { useStudyDocuments } from '@chordae/ui/study/study-documents.ts';
import { ActionIcon, Tabs, Text, Tooltip } from '@mantine/core';
import { useUncontrolled } from '@mantine/hooks';
import { IconDevices2 } from '@tabler/icons-react';
import { Suspense, useEffect, useState, type ReactElement } from 'react';
import { DOCUMENT_TABS } from './documents/tabs.ts';
import { ReportEditor } from './editor/ReportEditor.tsx';
import { Correspondence, LastWord } from './holter/Correspondence.tsx';
import { useThread } from './holter/thread.ts';
import { editorFor } from './measurements/editing/editor.ts';
import { MeasurementsPanel } from './measurements/MeasurementsPanel.tsx';
import { PreviewPanel } from './preview/PreviewPanel.tsx';
import { lastBefore, PreviousStudies, useOtherStudies } from './previous/PreviousStudies.tsx';
import { useSentenceTemplates } from './sentences/use-sentence-templates.ts';
import { useOpenStudy, useReport, useSession } from './session/hooks.ts';
import { SessionProvider } from './session/SessionProvider.tsx';
import { ReportBar } from './signing/ReportBar.tsx';
import { usePresence } from './use-presence.ts';
import { useShortcuts } from './use-shortcuts.ts';
import { SaveNotice } from './versions/SaveNotice.tsx';
import { WallMotionPanel } from './wall-motion/WallMotionPanel.tsx';
import classes from './WorkPane.module.css';

/** By then the first loops have arrived and are playing. */
const WARM_AFTER_MS = 2500;

export interface WorkPaneProps {
  studyId: string;
  tab?: string;
  onTabChange?: (tab: string) => void;
  /** Shown in the dual-screen window. */
  popout?: boolean;
  /** Asks the page to give the images its whole width. */
  onCollapse?: () => void;
  /** Asks the page to open the dual-screen window. */
  onPopout?: () => void;
  /** Asks the page to show another study, or with null to go home. */
  onLeave: (nextStudyId: string | null) => void;
  /** Names the study that Confirm and next would open. */
  onUpcoming?: (nextStudyId: string) => void;
}

function PatientHeader(): ReactElement {
  const { patient, studyDate } = useOpenStudy();
  return (
    <header className={classes.patient}>
      <Text fw={600}>{formatPatientName(patient)}</Text>
      <span>DOB {patient.dob ? formatDate(patient.dob) : 'unknown'}</span>
      <span>ID {patient.patientId}</span>
      <span>Exam {formatDate(localDate(studyDate, patient.site.timeZone))}</span>
    </header>
  );
}

function OpenPane({
  studyId,
  popout,
  onCollapse,
  onPopout,
  onLeave,
  onUpcoming,
  ...props
}: WorkPaneProps): ReactElement {
  const session = useSession();
  const hasPlot = useReport(({ context }) => context.template.stages.length > 0);
  const others = useOtherStudies();
  const { fillAsNormal } = useSentenceTemplates();
  const [comparedId, setComparedId] = useState<string | null>(null);
  const [chosen, setTab] = useUncontrolled({ value: props.tab, onChange: props.onTabChange, defaultValue: 'report' });
  const study = useOpenStudy();
  const isHolter = isHolterLike(study.studyType);
  const messages = useThread(study).data?.filter(({ correspondence }) => correspondence).length;
  const { data: documents = [] } = useStudyDocuments(studyId);
  // The Holter page has its documents on the left.
  const documentTabs = Object.entries(DOCUMENT_TABS).filter(
    ([, each]) => (!isHolter || popout) && each.isFilled(study, documents),
  );
  const tabs = Object.entries({
    ...(!isHolter && { measurements: 'Measurements' }),
    report: 'Report',
    ...(isHolter && { correspondence: messages ? `Correspondence (${messages})` : 'Correspondence' }),
    preview: 'Preview',
    ...(hasPlot && { wallMotion: 'RWMA plot' }),
    ...(others.length > 0 && { previous: 'Previous Studies' }),
    ...Object.fromEntries(documentTabs.map(([name, { label }]) => [name, label])),
  });
  const tab = tabs.some(([name]) => name === chosen) ? chosen : 'report';
  const DocumentView = DOCUMENT_TABS[tab]?.View;

  useEffect(() => {
    void editorFor(studyId).save();
    void session.autosave();
  }, [session, studyId, tab]);
  useStudyMessages(studyId, (message) => message.type === 'compareWith' && setComparedId(message.previousStudyId));
  function compareWith(previousStudyId: string | null): void {
    setComparedId(previousStudyId);
    postToStudy(studyId, { type: 'compareWith', previousStudyId });
  }
  useShortcuts({
    ...Object.fromEntries(tabs.map(([name], index) => [`Alt+Digit${index + 1}`, () => setTab(name)])),
    'Alt+KeyN': () => {
      setTab('report');
      fillAsNormal();
    },
    'Alt+KeyQ': () => onLeave(null),
    'Alt+KeyP': () => {
      const last = comparedId ? undefined : lastBefore(study, others);
      compareWith(last?.id ?? null);
      setTab(last ? 'previous' : 'report');
    },
  });

  return (
    <Tabs className={classes.panel} value={tab} onChange={(name) => setTab(name ?? 'report')} keepMounted={false}>
      {popout && <PatientHeader />}
      <div className={classes.top}>
        <Tabs.List className={classes.tabs} aria-label="Work pane">
          {tabs.map(([name, label], index) => (
            <Tabs.Tab
              key={name}
              value={name}
              title={`Alt+${index + 1}`}
              onClickCapture={(event) => {
                // Arrow keys reach a tab through a click of their own, which has no count.
                if (name !== tab || event.detail === 0 || !onCollapse) return;
                event.stopPropagation();
                onCollapse();
              }}
            >
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {onPopout && !popout && (
          <Tooltip label="Dual Screen Reporting">
            <ActionIcon aria-label="Dual Screen Reporting" onClick={onPopout}>
              <IconDevices2 size={17} stroke={1.6} />
            </ActionIcon>
          </Tooltip>
        )}
      </div>
      <Tabs.Panel value={tab} className={classes.panel}>
        {tab === 'measurements' && <MeasurementsPanel studyId={studyId} />}
        {tab === 'report' && <LastWord onOpen={() => setTab('correspondence')} />}
        {tab === 'report' && <ReportEditor />}
        {tab === 'correspondence' && <Correspondence />}
        {DocumentView && (
          <Suspense fallback={<LoadingState />}>
            <DocumentView study={study} />
          </Suspense>
        )}
        {tab === 'preview' && <PreviewPanel studyId={studyId} />}
        {tab === 'wallMotion' && <WallMotionPanel />}
        {tab === 'previous' && <PreviousStudies studies={others} chosenId={comparedId} onChoose={compareWith} />}
      </Tabs.Panel>
      <SaveNotice />
      <ReportBar {...{ tab, onLeave, onUpcoming }} onShowReport={() => setTab('report')} />
    </Tabs>
  );
}

/** Measurements, report, preview and the rest, for one study. It knows nothing of the viewer around it. */
export function WorkPane(props: WorkPaneProps): ReactElement {
  usePresence(props.studyId);
  useEffect(() => {
    const timer = setTimeout(warmPdfViewer, WARM_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <div className={classes.pane} data-work-pane>
      <SessionProvider key={props.studyId} studyId={props.studyId} warnOnLeaving={props.popout ?? false}>
        <OpenPane {...props} />
      </SessionProvider>
    </div>
  );
}

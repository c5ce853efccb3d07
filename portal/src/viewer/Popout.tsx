import { listenTo, POPOUT_NAME, studyPagePath, tell, type ViewerMessage } from '@chordae/ui/study/viewer-frame.ts';
import { WorkPane } from '@chordae/viewer-reporting/WorkPane.tsx';
import { type ReactElement, useEffect, useState } from 'react';
import { useNavigate } from 'react-router';
import classes from './ViewerHost.module.css';

const CLOSED_POLL_MS = 500;
const viewer = window.name === POPOUT_NAME ? (opener as Window | null) : null;
const popoutPath = (studyId: string): string => `${studyPagePath(studyId)}?popout`;

/** The work pane alone. Opened by a viewer, it shows that viewer's study and no other, and closes with it. */
export default function Popout({ studyId }: { studyId: string }): ReactElement | null {
  const navigate = useNavigate();
  const [viewersStudy, setViewersStudy] = useState<string | null | undefined>(undefined);

  useEffect(() => {
    if (!viewer) return undefined;
    const stopListening = listenTo(
      () => viewer,
      (message: ViewerMessage) => message.type === 'show' && setViewersStudy(message.studyId),
    );
    const poll = setInterval(() => viewer.closed && setViewersStudy(null), CLOSED_POLL_MS);
    tell(viewer, { type: 'ready' });
    return () => {
      stopListening();
      clearInterval(poll);
    };
  }, []);

  // By now the pane has gone, and has saved what was typed as it went.
  useEffect(() => {
    if (viewersStudy === null) window.close();
    else if (viewersStudy && viewersStudy !== studyId) void navigate(popoutPath(viewersStudy), { replace: true });
  }, [viewersStudy, studyId, navigate]);

  function onLeave(nextStudyId: string | null): void {
    if (viewer) tell(viewer, { type: 'leave', nextStudyId });
    else void navigate(nextStudyId ? popoutPath(nextStudyId) : '/');
  }

  if (viewer && viewersStudy !== studyId) return null;
  return (
    <main className={classes.popout}>
      <WorkPane
        key={studyId}
        studyId={studyId}
        popout
        onLeave={onLeave}
        onUpcoming={(nextId) => viewer && tell(viewer, { type: 'prefetch', studyId: nextId })}
      />
    </main>
  );
}

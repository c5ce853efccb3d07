import { toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { listenTo, studyPagePath, tell, viewerAddress, type ViewerMessage } from '@chordae/ui/study/viewer-frame.ts';
import { lazy, type ReactElement, Suspense, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { useLocation, useMatch, useNavigate } from 'react-router';
import { prefetchThrough } from './prefetch.ts';
import classes from './ViewerHost.module.css';

const Popout = lazy(() => import('./Popout.tsx'));

/** Keeps the viewer loaded behind every page, and shows it at a study's address. */
export function ViewerHost(): ReactElement {
  const studyId = useMatch('/studypage/:id')?.params.id ?? null;
  const isPopout = new URLSearchParams(useLocation().search).has('popout');
  if (!studyId || !isPopout) return <Frame studyId={studyId} />;
  return (
    <Suspense>
      <Popout studyId={studyId} />
    </Suspense>
  );
}

function Frame({ studyId }: { studyId: string | null }): ReactElement {
  const navigate = useNavigate();
  const frame = useRef<HTMLIFrameElement>(null);
  const [firstAddress] = useState(viewerAddress(studyId));
  /** Null until the viewer is listening. A new object each time that it says so, as it does after a reload. */
  const [viewer, setViewer] = useState<{ window: Window | null } | null>(null);
  const cameFromPortal = useRef(false);

  useLayoutEffect(() => {
    tell(viewer?.window, { type: 'show', studyId });
    if (studyId) viewer?.window?.focus();
    else cameFromPortal.current = true;
    prefetchThrough(studyId ? null : (viewer?.window ?? null));
    return () => prefetchThrough(null);
  }, [viewer, studyId]);

  useEffect(() => {
    const viewerWindow = (): Window | null => frame.current?.contentWindow ?? null;
    return listenTo(viewerWindow, (message: ViewerMessage) => {
      if (message.type === 'ready') setViewer({ window: viewerWindow() });
      if (message.type !== 'leave' || !studyId) return;
      if (message.saved) toastSuccess('Study Saved');
      // Going from study to study leaves one entry in the history, so that one step back is always the list.
      if (message.nextStudyId) void navigate(studyPagePath(message.nextStudyId), { replace: true });
      else if (cameFromPortal.current) void navigate(-1);
      else void navigate('/');
    });
  }, [studyId, navigate]);

  return (
    <iframe
      ref={frame}
      id="viewer"
      title="Study"
      src={firstAddress}
      className={classes.frame}
      data-shown={studyId !== null}
    />
  );
}

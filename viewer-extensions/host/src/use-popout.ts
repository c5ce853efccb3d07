import { queryClient } from '@chordae/ui/client/query-client.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { listenTo, POPOUT_NAME, studyPagePath, tell, type ViewerMessage } from '@chordae/ui/study/viewer-frame.ts';
import { prefetchStudy } from '@chordae/viewer-echo/reading/prefetch.ts';
import { useEffect, useState } from 'react';
import { leave } from './portal.ts';

const CLOSED_POLL_MS = 500;

export interface Popout {
  isOpen: boolean;
  open: () => void;
  close: () => void;
}

/** The dual-screen window. It is told of every change of study, so the two never show different patients. */
export function usePopout(studyId: string | null): Popout {
  const [popout, setPopout] = useState<Window | null>(null);

  useEffect(() => {
    if (!popout) return undefined;
    const show = (id: string | null): void => tell(popout, { type: 'show', studyId: id });
    show(studyId);
    const stopListening = listenTo(
      () => popout,
      (message: ViewerMessage) => {
        if (message.type === 'ready') show(studyId);
        if (message.type === 'prefetch') prefetchStudy(message.studyId);
        if (message.type === 'leave') leave(message.nextStudyId, message.nextStudyId === null);
      },
    );
    const poll = setInterval(() => {
      if (!popout.closed) return;
      setPopout(null);
      void queryClient.invalidateQueries({ queryKey: ['study', studyId] });
    }, CLOSED_POLL_MS);
    return () => {
      stopListening();
      clearInterval(poll);
    };
  }, [popout, studyId]);

  function open(): void {
    const opened = window.open(`${studyPagePath(studyId ?? '')}?popout`, POPOUT_NAME, 'width=1200,height=800');
    if (!opened) toastError('The window could not be opened', 'Allow pop-ups for this site, and try again.');
    setPopout(opened);
  }

  return { isOpen: popout !== null, open, close: () => tell(popout, { type: 'show', studyId: null }) };
}

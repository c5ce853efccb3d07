import { listenTo, STUDY_PARAMETER, studyPagePath, tell, type ViewerMessage } from '@chordae/ui/study/viewer-frame.ts';
import { prefetchStudy } from '@chordae/viewer-echo/reading/prefetch.ts';
import { create } from 'zustand';

/** The study that the portal's address names. */
export const useShown = create<{ studyId: string | null }>(() => ({ studyId: null }));

function show(studyId: string | null): void {
  if (studyId === useShown.getState().studyId) return;
  // The frames are asked for now, and arrive while React draws the screen round them.
  if (studyId) prefetchStudy(studyId);
  useShown.setState({ studyId });
}

/** Asks the portal for another study, or with null for the list. */
export function leave(nextStudyId: string | null, saved = false): void {
  tell(parent, { type: 'leave', nextStudyId, saved });
}

export function connectToPortal(): void {
  const studyId = new URLSearchParams(location.search).get(STUDY_PARAMETER);
  // The portal holds the sign-in and its idle lock, so the viewer never stands alone.
  if (parent === window) return location.replace(studyId ? studyPagePath(studyId) : '/');
  show(studyId);
  listenTo(
    () => parent,
    (message: ViewerMessage) => {
      if (message.type === 'show') show(message.studyId);
      if (message.type === 'prefetch') prefetchStudy(message.studyId);
    },
  );
  tell(parent, { type: 'ready' });
}

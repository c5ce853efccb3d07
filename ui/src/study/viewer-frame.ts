// The viewer stays loaded in a frame of the portal. This is all that the two, and the dual-screen window, tell each other.

export const VIEWER_BASE = '/viewer';
export const MODE_ROUTE = 'reading';
/** The query parameter that holds our id of the study. */
export const STUDY_PARAMETER = 'study';
export const POPOUT_NAME = 'chordae-work-pane';

export function viewerAddress(studyId: string | null): string {
  return `${VIEWER_BASE}/${MODE_ROUTE}${studyId ? `?${new URLSearchParams({ [STUDY_PARAMETER]: studyId })}` : ''}`;
}

export const studyPagePath = (studyId: string): string => `/studypage/${encodeURIComponent(studyId)}`;

export type ViewerMessage =
  /** To the viewer, and from it to its dual-screen window. Null closes the study. */
  | { type: 'show'; studyId: string | null }
  | { type: 'prefetch'; studyId: string }
  /** From the viewer, and to it from its dual-screen window. Null goes back to the list. */
  | { type: 'leave'; nextStudyId: string | null; saved?: boolean }
  | { type: 'ready' };

export function tell(target: Window | null | undefined, message: ViewerMessage): void {
  target?.postMessage(message, location.origin);
}

/** Hears one window only, and only while it shows this application. Answers how to stop. */
export function listenTo(
  source: () => Window | null | undefined,
  onMessage: (message: ViewerMessage) => void,
): () => void {
  const listener = (event: MessageEvent<ViewerMessage>): void => {
    if (event.origin === location.origin && event.source === source()) onMessage(event.data);
  };
  addEventListener('message', listener);
  return () => removeEventListener('message', listener);
}

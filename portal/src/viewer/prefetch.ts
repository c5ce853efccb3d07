import { tell } from '@chordae/ui/study/viewer-frame.ts';

/** Long enough that a pointer crossing the list fetches nothing, and well short of the time that a click takes. */
const DWELL_MS = 70;
let timer: ReturnType<typeof setTimeout> | undefined;
let viewer: Window | null = null;

/** Names the viewer's window once it is listening, or null when it has gone. */
export function prefetchThrough(target: Window | null): void {
  viewer = target;
}

/** Has the viewer fetch the first loops of a study that the user seems about to open. */
export function prefetchStudy(studyId: string): void {
  clearTimeout(timer);
  timer = setTimeout(() => tell(viewer, { type: 'prefetch', studyId }), DWELL_MS);
}

import type { ImagePoint } from '@chordae/domain/measuring/drawing.ts';
import { useEffect, useRef } from 'react';

/** What the work pane asks of the images beside it. */
export type StudyMessage =
  | { type: 'measure'; key: string; stage: string | null }
  | { type: 'showFrame'; studyFileId: string; frame: number; readingId?: string; points?: ImagePoint[] }
  | { type: 'compareWith'; previousStudyId: string | null };

// Named after the study, so a popout can only ever reach a viewer that shows the same one.
const channelFor = (studyId: string): BroadcastChannel => new BroadcastChannel(`chordae-study-${studyId}`);

export function postToStudy(studyId: string, message: StudyMessage): void {
  const channel = channelFor(studyId);
  channel.postMessage(message);
  channel.close();
}

export function useStudyMessages(studyId: string, onMessage: (message: StudyMessage) => void): void {
  const latest = useRef(onMessage);
  useEffect(() => {
    latest.current = onMessage;
  });
  useEffect(() => {
    const channel = channelFor(studyId);
    channel.addEventListener('message', (event: MessageEvent<StudyMessage>) => latest.current(event.data));
    return () => channel.close();
  }, [studyId]);
}

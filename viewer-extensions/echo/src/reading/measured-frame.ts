import type { Clip } from '@chordae/domain/images/clip.ts';
import { cellStatus } from '../player/player.ts';
import type { MeasuringRequest, Reading, ReadingStore } from './state.ts';

/** The frame of a clip that is on screen now, whether it is playing or being measured. */
export function frameShown({ measuring }: Reading, { studyFileId }: Clip): number {
  if (!measuring) return cellStatus(studyFileId).frame ?? 1;
  return measuring.clipId === studyFileId ? measuring.frame : 1;
}

export function startMeasuring(store: ReadingStore, request: MeasuringRequest, clip: Clip, frame: number): void {
  store.setState({ focusedId: clip.studyFileId, measuring: { request, clipId: clip.studyFileId, frame } });
}

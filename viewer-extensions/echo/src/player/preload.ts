import type { Clip } from '@chordae/domain/images/clip.ts';
import { isStack } from '@chordae/domain/ct/stacks.ts';
import { scaleIn } from '../cine/fit.ts';
import type { Size } from './decode.ts';
import { tellPlayer } from './player.ts';
import type { ScaledClip } from './protocol.ts';

let neighbours: ScaledClip[] = [];
let nextStudy: { studyId: string; clips: ScaledClip[] } | null = null;

export const isPlayable = (clip: Clip): boolean => clip.problem === null && !isStack(clip);

const scaled = (clips: Clip[], cell: Size): ScaledClip[] =>
  clips.filter(isPlayable).map((clip: Clip) => ({ clip, scale: scaleIn(clip, cell) }));

function send(): void {
  tellPlayer({ type: 'preload', clips: [...neighbours, ...(nextStudy?.clips ?? [])] });
}

/** The pages on either side of the one on screen. */
export function preloadNeighbours(clips: Clip[], cell: Size): void {
  neighbours = scaled(clips, cell);
  send();
}

/** The first page of the study that the reader is about to open. */
export function preloadStudy(studyId: string, clips: Clip[], cell: Size): void {
  nextStudy = { studyId, clips: scaled(clips, cell) };
  send();
}

/** Drops every frame but those fetched for another study that is about to open. */
export function forgetFrames(studyId: string): void {
  neighbours = [];
  if (nextStudy?.studyId === studyId) nextStudy = null;
  tellPlayer({ type: 'forget', except: nextStudy?.clips.map(({ clip }: ScaledClip) => clip.studyFileId) ?? [] });
}

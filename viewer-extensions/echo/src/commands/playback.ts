import type { Clip } from '@chordae/domain/images/clip.ts';
import { isStack } from '@chordae/domain/ct/stacks.ts';
import { stepSpeed } from '@chordae/domain/playback/speed.ts';
import { wrap } from '@chordae/domain/playback/timeline.ts';
import { ZOOM_STEP, zoomed } from '../cine/zoom.ts';
import { tellPlayer } from '../player/player.ts';
import { isPlayable } from '../player/preload.ts';
import { frameShown, startMeasuring } from '../reading/measured-frame.ts';
import { AS_RECORDED, changeCell, PLAIN_CELL, playAll, playCell } from '../reading/state.ts';
import type { Slot } from '../scenes/scene.ts';
import { type Command, type CommandContext, when } from './command.ts';
import { stepThrough } from './series.ts';

export type PlaybackCommand =
  | 'playAll'
  | 'playCell'
  | 'nextFrame'
  | 'previousFrame'
  | 'faster'
  | 'slower'
  | 'zoomIn'
  | 'zoomOut'
  | 'trueSpeed'
  | 'reset';

export function playbackCommands(
  { store, view }: CommandContext,
  clip: Clip | undefined,
): Record<PlaybackCommand, Command> {
  const id = clip?.studyFileId ?? '';
  const now = store.getState;
  const plays = view.kind !== 'measuring' && view.kind !== 'series';
  const hasCell = plays && clip && isPlayable(clip);
  const isPlaying = (cell: string): boolean => now().cells[cell]?.playing ?? now().playing;
  const step = (by: number): Command =>
    when(clip && clip.frameCount > 1, () => {
      const { measuring } = now();
      if (!clip) return;
      if (isStack(clip)) {
        stepThrough(store, clip, by);
      } else if (measuring) {
        startMeasuring(store, measuring.request, clip, wrap(frameShown(now(), clip) - 1 + by, clip.frameCount) + 1);
      } else {
        playCell(store, id, false, view.beatTogether);
        tellPlayer({ type: 'step', id, by });
      }
    });
  const speed = (by: 1 | -1): Command => when(plays, () => store.setState({ speed: stepSpeed(now().speed, by) }));
  const zoom = (by: number): Command =>
    when(hasCell, () => changeCell(store, id, zoomed(now().cells[id] ?? PLAIN_CELL, by)));
  return {
    playAll: when(plays, () => playAll(store, !view.scene.slots.some(({ key }: Slot) => isPlaying(key)))),
    playCell: when(hasCell, () => playCell(store, id, !isPlaying(id), view.beatTogether)),
    nextFrame: step(1),
    previousFrame: step(-1),
    faster: speed(1),
    slower: speed(-1),
    zoomIn: zoom(ZOOM_STEP),
    zoomOut: zoom(1 / ZOOM_STEP),
    trueSpeed: when(view.kind === 'stress' || view.kind === 'comparison', () =>
      store.setState({ beatTogether: !view.beatTogether, speed: 1 }),
    ),
    reset: () =>
      store.setState({ ...AS_RECORDED, series: { ...now().series, window: null, resets: now().series.resets + 1 } }),
  };
}

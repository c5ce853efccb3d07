import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Layout } from '@chordae/domain/playback/paging.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import type { ReadingStore } from '../reading/state.ts';
import type { ImageView } from '../scenes/use-view.ts';

export interface CommandContext {
  store: ReadingStore;
  study: StudyRecord;
  clips: Clip[];
  view: ImageView;
  setLayout: (layout: Layout) => void;
  togglePane: () => void;
  toggleFullScreen: () => void;
}

/** Undefined where a command does not apply just now: its button is then disabled and its key does nothing. */
export type Command = (() => void) | undefined;

export const when = (applies: unknown, run: () => void): Command => (applies ? run : undefined);

import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Layout } from '@chordae/domain/playback/paging.ts';

/** One place in the grid. */
export interface Slot {
  /** Its clip's id where it has one, so that a cell plays on when the grid changes round it. */
  key: string;
  clip: Clip | null;
  focused: boolean;
  focus: () => void;
  /** Takes a dragged thumbnail. */
  drop?: (clip: Clip) => void;
  /** Such as `Peak · A4C`, or the date of the study. */
  title?: string;
  /** It belongs to another study of the patient. */
  previous?: boolean;
  captures?: { all: Clip[]; choose: (clip: Clip) => void; unlabel: () => void };
}

/** What the grid shows and how to move through it. Standard, stress and comparison reading each make one. */
export interface Scene {
  layout: Layout;
  slots: Slot[];
  /** What the reader will probably ask for next. */
  upcoming: Clip[];
  page: { index: number; count: number };
  turn: (by: number) => void;
  /** Brings a clip of the open study on screen. */
  show: (clip: Clip) => void;
}

export const focusedSlot = ({ slots }: Scene): Slot | undefined => slots.find((slot: Slot) => slot.focused);

export const positionOf = (clips: Clip[], id: string | null): number =>
  Math.max(
    0,
    clips.findIndex((clip: Clip) => clip.studyFileId === id),
  );

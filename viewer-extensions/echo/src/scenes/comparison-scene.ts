import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Page, pageAround } from '@chordae/domain/playback/paging.ts';
import type { Reading, ReadingStore } from '../reading/state.ts';
import { positionOf, type Scene, type Slot } from './scene.ts';

export interface ComparedStudy {
  clips: Clip[];
  title: string;
}

export function showCompared(store: ReadingStore, clip: Clip | undefined, previous: boolean): void {
  const id = clip?.studyFileId ?? null;
  store.setState(({ comparison, focusedId }: Reading) => ({
    focusedId: previous ? focusedId : id,
    comparison: comparison && { ...comparison, inFocus: previous, focusedId: previous ? id : comparison.focusedId },
  }));
}

/** This study on the left and another on the right. Each side is paged by itself, since no two are acquired alike. */
export function comparisonScene(
  store: ReadingStore,
  current: ComparedStudy,
  other: ComparedStudy,
  rows: number,
): Scene {
  const { comparison, focusedId } = store.getState();
  const onOther = comparison?.inFocus ?? false;

  function side({ clips, title }: ComparedStudy, id: string | null, previous: boolean): [Page<Clip>, Slot[]] {
    const position = positionOf(clips, id);
    const page = pageAround(clips, position, rows);
    const slots = Array.from({ length: rows }, (_: unknown, row: number): Slot => {
      const clip = page.items[row] ?? null;
      const focused = previous === onOther && clip === clips[position];
      const focus = (): void => showCompared(store, clip ?? clips[position], previous);
      return { key: clip?.studyFileId ?? `${previous} ${row}`, clip, focused, focus, title, previous };
    });
    return [page, slots];
  }

  const [leftPage, left] = side(current, focusedId, false);
  const [rightPage, right] = side(other, comparison?.focusedId ?? null, true);
  const page = onOther ? rightPage : leftPage;
  return {
    layout: { rows, columns: 2 },
    slots: left.flatMap((slot: Slot, row: number) => [slot, ...right.slice(row, row + 1)]),
    upcoming: [...page.neighbours, ...(onOther ? leftPage : rightPage).neighbours],
    page,
    turn: (by: number) => showCompared(store, page.turned(by), onOther),
    show: (clip: Clip) => showCompared(store, clip, false),
  };
}

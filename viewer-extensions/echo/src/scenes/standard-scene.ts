import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Layout, pageAround } from '@chordae/domain/playback/paging.ts';
import type { Reading, ReadingStore } from '../reading/state.ts';
import { positionOf, type Scene, type Slot } from './scene.ts';

function withSwaps(clips: Clip[], swaps: Reading['swaps']): Clip[] {
  return swaps.reduce((order: Clip[], pair: [string, string]) => {
    const [one, other] = pair.map((id: string) => order.find((clip: Clip) => clip.studyFileId === id));
    if (!one || !other) return order;
    return order.with(order.indexOf(one), other).with(order.indexOf(other), one);
  }, clips);
}

/** The clips in order of acquisition, a page at a time. */
export function standardScene(store: ReadingStore, clips: Clip[], layout: Layout): Scene {
  const { swaps, focusedId } = store.getState();
  const order = withSwaps(clips, swaps);
  const position = positionOf(order, focusedId);
  const page = pageAround(order, position, layout.rows * layout.columns);
  const show = (clip: Clip | undefined): void => store.setState({ focusedId: clip?.studyFileId ?? null });
  const slotFor = (clip: Clip): Slot => ({
    key: clip.studyFileId,
    clip,
    focused: clip === order[position],
    focus: () => show(clip),
    drop: ({ studyFileId }: Clip) =>
      store.setState({ swaps: [...swaps, [clip.studyFileId, studyFileId]], focusedId: studyFileId }),
  });
  return {
    layout,
    slots: page.items.map(slotFor),
    upcoming: page.neighbours,
    page,
    turn: (by: number) => show(page.turned(by)),
    show,
  };
}

import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Layout, pageAround } from '@chordae/domain/playback/paging.ts';
import {
  capturesAt,
  type PlacedClip,
  type StressGrid,
  type StressLabel,
} from '@chordae/domain/playback/stress-grid.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import type { Reading, ReadingStore } from '../reading/state.ts';
import type { Scene, Slot } from './scene.ts';

export type Place = Pick<PlacedClip, 'stage' | 'view'>;
/** Absent for a reader who may not change the study. */
export type Relabel = ((clip: Clip, place: Place | null) => void) | undefined;

export const isStressStudy = ({ studyType }: StudyRecord): boolean =>
  studyType === 'STRESS_ECHO' || studyType === 'DOBUTAMINE_STRESS_ECHO';

export const titleOf = ({ stage, view }: Place): string => `${stage.name} · ${view.name}`;

function layoutFor(cells: number): Layout {
  const columns = Math.ceil(Math.sqrt(cells));
  return { rows: Math.ceil(cells / columns), columns };
}

/** The chosen label, or else the first that has a clip. */
function current(grid: StressGrid, axis: 'stage' | 'view', chosen: number | null): number {
  const number = chosen ?? Math.min(...grid.placed.map((placed: PlacedClip) => placed[axis].number));
  return Math.max(
    0,
    grid[`${axis}s`].findIndex((label: StressLabel) => label.number === number),
  );
}

/** One view at every stage, or every view at one stage. */
export function stressScene(store: ReadingStore, grid: StressGrid, relabel: Relabel): Scene {
  const { stressPosition, chosenCaptures } = store.getState();
  const { by } = stressPosition;
  const at = {
    stage: current(grid, 'stage', stressPosition.stageNumber),
    view: current(grid, 'view', stressPosition.viewNumber),
  };
  const across = by === 'view' ? 'stage' : 'view';
  const page = pageAround(grid[`${by}s`], at[by], 1);
  const placesOf = (paged: StressLabel): Place[] =>
    grid[`${across}s`].map((label: StressLabel) =>
      by === 'view' ? { view: paged, stage: label } : { stage: paged, view: label },
    );
  const goTo = ({ stage, view }: Place): void =>
    store.setState({ stressPosition: { by, stageNumber: stage.number, viewNumber: view.number } });
  const choose = ({ studyFileId }: Clip): void =>
    store.setState((now: Reading) => ({ chosenCaptures: [...new Set([studyFileId, ...now.chosenCaptures])] }));
  // A sonographer captures again when the last try was poor, so the latest is the likeliest to be wanted.
  const clipAt = ({ stage, view }: Place): Clip | undefined => {
    const captures = capturesAt(grid, stage, view);
    const chosen = chosenCaptures.flatMap((id: string) => captures.filter((clip: Clip) => clip.studyFileId === id));
    return chosen[0] ?? captures.at(-1);
  };

  function slotFor(place: Place, index: number): Slot {
    const clip = clipAt(place) ?? null;
    const put = (dropped: Clip): void => {
      relabel?.(dropped, place);
      choose(dropped);
      goTo(place);
    };
    return {
      key: clip?.studyFileId ?? `${place.stage.number} ${place.view.number}`,
      clip,
      focused: index === at[across],
      focus: () => goTo(place),
      drop: relabel && put,
      title: titleOf(place),
      captures: {
        all: capturesAt(grid, place.stage, place.view),
        choose,
        unlabel: () => clip && relabel?.(clip, null),
      },
    };
  }

  const slots = page.items.flatMap(placesOf).map(slotFor);
  return {
    layout: layoutFor(slots.length),
    slots,
    upcoming: page.neighbours.flatMap(placesOf).flatMap((place: Place) => clipAt(place) ?? []),
    page,
    turn(pages: number): void {
      const label = page.turned(pages);
      const place = label && placesOf(label)[at[across]];
      if (place) goTo(place);
    },
    show(clip: Clip): void {
      const place = grid.placed.find((placed: PlacedClip) => placed.clip === clip);
      if (!place) return store.setState({ stress: false, focusedId: clip.studyFileId });
      choose(clip);
      goTo(place);
    },
  };
}

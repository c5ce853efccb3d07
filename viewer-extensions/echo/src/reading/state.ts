import type { StudyMessage } from '@chordae/ui/study/study-channel.ts';
import { createContext, useContext } from 'react';
import { createStore, type StoreApi, useStore } from 'zustand';
import { FIRST_SERIES_VIEW, type SeriesView } from '../ct/series-view.ts';

/** What the reader has done to one cell. It ends when the cell leaves the screen. */
export interface CellView {
  /** Overrides the Play All button. */
  playing?: boolean;
  /** Overrides the recorded rate and the speed. */
  frameRate?: number;
  zoom: number;
  /** As fractions of the cell, so that a change of layout keeps the same part in view. */
  panX: number;
  panY: number;
}

export type MeasuringRequest =
  | { type: 'tool'; tool: 'distance' | 'area' }
  | Extract<StudyMessage, { type: 'measure' | 'showFrame' }>;

export interface StressPosition {
  by: 'view' | 'stage';
  /** Null for the first that has a clip. */
  stageNumber: number | null;
  viewNumber: number | null;
}

export interface Reading {
  /** Null until the reader chooses: a stress study then opens on its comparison. */
  stress: boolean | null;
  stressPosition: StressPosition;
  /** The captures that the reader picked, latest choice first. */
  chosenCaptures: string[];
  focusedId: string | null;
  /** Pairs of clips whose places the reader exchanged by dragging. */
  swaps: [string, string][];
  /** One cell fills the grid for a moment, without changing the remembered layout. */
  enlarged: boolean;
  comparison: { studyId: string; focusedId: string | null; inFocus: boolean } | null;
  measuring: { request: MeasuringRequest; clipId: string; frame: number } | null;
  playing: boolean;
  speed: number;
  /** Null until the reader chooses: only stress cells then beat together. */
  beatTogether: boolean | null;
  contrast: number;
  brightness: number;
  cells: Record<string, CellView>;
  series: SeriesView;
  seen: string[];
  dialog: 'shortcuts' | 'contrast' | 'export' | null;
}

export const PLAIN_CELL: CellView = { zoom: 1, panX: 0, panY: 0 };

/** What Reset brings back. */
export const AS_RECORDED = {
  playing: true,
  speed: 1,
  beatTogether: null,
  contrast: 1,
  brightness: 1,
  cells: {},
  swaps: [],
} satisfies Partial<Reading>;

export type ReadingStore = StoreApi<Reading>;

/** One reader's visit to one study. Which clips they have seen lasts as long as their tab and their sign-in. */
export function createReading(userId: string, studyId: string, firstId: string | null): ReadingStore {
  const seenKey = `chordae-seen-${userId}-${studyId}`;
  const store = createStore<Reading>(() => ({
    ...AS_RECORDED,
    stress: null,
    stressPosition: { by: 'view', stageNumber: null, viewNumber: null },
    chosenCaptures: [],
    focusedId: firstId,
    series: FIRST_SERIES_VIEW,
    enlarged: false,
    comparison: null,
    measuring: null,
    seen: sessionStorage.getItem(seenKey)?.split(' ') ?? [],
    dialog: null,
  }));
  store.subscribe(({ seen }: Reading, before: Reading) => {
    if (seen !== before.seen) sessionStorage.setItem(seenKey, seen.join(' '));
  });
  return store;
}

export const ReadingContext = createContext<ReadingStore | null>(null);

export function useReadingStore(): ReadingStore {
  return useContext(ReadingContext) as ReadingStore;
}

export function useReading<Part>(select: (reading: Reading) => Part): Part {
  return useStore(useReadingStore(), select);
}

export function changeCell(store: ReadingStore, id: string, change: Partial<CellView>): void {
  store.setState(({ cells }: Reading) => ({ cells: { ...cells, [id]: { ...PLAIN_CELL, ...cells[id], ...change } } }));
}

export function releaseCell(store: ReadingStore, id: string): void {
  const { [id]: released, ...cells } = store.getState().cells;
  if (released) store.setState({ cells });
}

export function markSeen(store: ReadingStore, id: string): void {
  const { seen } = store.getState();
  if (!seen.includes(id)) store.setState({ seen: [...seen, id] });
}

export function playAll(store: ReadingStore, playing: boolean): void {
  const cells = Object.entries(store.getState().cells).map(([id, view]) => [id, { ...view, playing: undefined }]);
  store.setState({ playing, cells: Object.fromEntries(cells) });
}

/** Cells that beat together start and stop together. */
export function playCell(store: ReadingStore, id: string, playing: boolean, together: boolean): void {
  if (together) playAll(store, playing);
  else changeCell(store, id, { playing });
}

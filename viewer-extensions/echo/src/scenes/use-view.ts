import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Layout, SINGLE } from '@chordae/domain/playback/paging.ts';
import { isStack } from '@chordae/domain/ct/stacks.ts';
import { hasStagesToCompare, type StressGrid } from '@chordae/domain/playback/stress-grid.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { useShallow } from 'zustand/react/shallow';
import { type Reading, useReading, useReadingStore } from '../reading/state.ts';
import { type ComparedStudy, comparisonScene } from './comparison-scene.ts';
import { focusedSlot, type Scene } from './scene.ts';
import { standardScene } from './standard-scene.ts';
import { stressScene } from './stress-scene.ts';
import { usePreviousStudy, examDate } from './use-previous-study.ts';
import { useRelabel } from './use-relabel.ts';
import { useStressGrid } from './use-stress-grid.ts';

export interface ImageView {
  kind: 'standard' | 'stress' | 'comparison' | 'measuring' | 'series';
  scene: Scene;
  /** Null unless this is a stress study. */
  grid: StressGrid | null;
  previous: ComparedStudy | null;
  beatTogether: boolean;
}

/** All that a scene is made from. Zooming a cell or stepping a frame does not make a new one. */
const sceneInputs = (reading: Reading): unknown[] => [
  reading.stress,
  reading.stressPosition,
  reading.chosenCaptures,
  reading.focusedId,
  reading.swaps,
  reading.enlarged,
  reading.comparison,
  reading.measuring !== null,
  reading.beatTogether,
];

function enlarge(scene: Scene): Scene {
  const slot = focusedSlot(scene);
  return slot ? { ...scene, layout: SINGLE, slots: [slot] } : scene;
}

/** Decides what the image area shows. */
export function useImageView(study: StudyRecord, clips: Clip[], layout: Layout): ImageView {
  const store = useReadingStore();
  useReading(useShallow(sceneInputs));
  const { stress, measuring, enlarged, beatTogether } = store.getState();
  const previous = usePreviousStudy(study);
  const relabel = useRelabel(study);
  const grid = useStressGrid(study, clips);

  const viewOf = (kind: ImageView['kind'], scene: Scene): ImageView => ({
    kind,
    scene: enlarged ? enlarge(scene) : scene,
    grid,
    previous,
    beatTogether: (kind === 'stress' || kind === 'comparison') && (beatTogether ?? kind === 'stress'),
  });
  if (measuring) return viewOf('measuring', standardScene(store, clips, SINGLE));
  if (previous) {
    const current = { clips, title: `This study · ${examDate(study)}` };
    return viewOf('comparison', comparisonScene(store, current, previous, clips.some(isStack) ? 1 : layout.rows));
  }
  if (clips.some(isStack)) return viewOf('series', standardScene(store, clips, SINGLE));
  if (grid && (stress ?? hasStagesToCompare(grid))) return viewOf('stress', stressScene(store, grid, relabel));
  return viewOf('standard', standardScene(store, clips, enlarged ? SINGLE : layout));
}

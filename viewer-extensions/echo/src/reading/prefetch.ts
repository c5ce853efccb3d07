import type { Clip } from '@chordae/domain/images/clip.ts';
import { GRID_OF_FOUR, layoutNamed } from '@chordae/domain/playback/paging.ts';
import { hasStagesToCompare, type PlacedClip, stressGrid } from '@chordae/domain/playback/stress-grid.ts';
import { preferencesQuery } from '@chordae/ui/accounts/preference.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { studyQuery } from '@chordae/ui/study/study.ts';
import { forgetFrames, preloadStudy } from '../player/preload.ts';
import { isStressStudy } from '../scenes/stress-scene.ts';
import { clipsQuery } from './clips.ts';
import { LAYOUT_PREFERENCE } from './preferences.ts';

/** About how much of the window the grid takes, which decides the size of frames to fetch before it is drawn. */
const GRID_SHARE = { width: 0.58, height: 0.9 };

let wanted: string | null = null;

/** Fetches all that the first screen of a study needs. A failure is left for that screen to report. */
export function prefetchStudy(studyId: string): void {
  wanted = studyId;
  Promise.all([
    queryClient.fetchQuery(clipsQuery(studyId)),
    queryClient.fetchQuery(studyQuery(studyId)),
    queryClient.fetchQuery(preferencesQuery),
  ]).then(
    ([clips, study, preferences]) => {
      if (wanted !== studyId) return;
      const firstView = isStressStudy(study) ? firstStressView(clips) : [];
      const isStaged = firstView.length > 0;
      const { rows, columns } = isStaged ? GRID_OF_FOUR : layoutNamed(preferences[LAYOUT_PREFERENCE] ?? null);
      const cell = {
        width: (innerWidth * GRID_SHARE.width) / columns,
        height: (innerHeight * GRID_SHARE.height) / rows,
      };
      preloadStudy(studyId, isStaged ? firstView : clips.slice(0, rows * columns), cell);
    },
    () => undefined,
  );
}

/** Drops all that was loaded of this study and of those compared with it, and keeps only what is about to open. */
export function forgetStudy(studyId: string): void {
  if (wanted === studyId) wanted = null;
  forgetFrames(studyId);
  queryClient.removeQueries({
    predicate: ({ queryKey: [kind, id] }) => kind === 'studies' || (kind === 'study' && id !== wanted),
    type: 'inactive',
  });
}

function firstStressView(clips: Clip[]): Clip[] {
  const grid = stressGrid(clips, []);
  const placed = hasStagesToCompare(grid) ? grid.placed : [];
  const first = Math.min(...placed.map(({ view }: PlacedClip) => view.number));
  return placed.filter(({ view }: PlacedClip) => view.number === first).map(({ clip }: PlacedClip) => clip);
}

import type { Clip } from '@chordae/domain/images/clip.ts';
import { beatsOf, sharedBeatMs } from '@chordae/domain/playback/beats.ts';
import { isStack } from '@chordae/domain/ct/stacks.ts';
import { LoadingState } from '@chordae/ui/feedback/States.tsx';
import { lazy, type ReactElement, Suspense, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { volumeIdOf } from '../ct/volume.ts';
import type { Size } from '../player/decode.ts';
import { isPlayable, preloadNeighbours } from '../player/preload.ts';
import type { Slot } from '../scenes/scene.ts';
import type { ImageView } from '../scenes/use-view.ts';
import { CannotShow } from './CannotShow.tsx';
import classes from './Cell.module.css';
import { CineCell } from './CineCell.tsx';
import { GridSlot } from './GridSlot.tsx';

const SeriesCell = lazy(() => import('../ct/SeriesCell.tsx'));

const GAP = 2;
const TITLE_HEIGHT = 26;

interface Props {
  view: ImageView;
  clips: Clip[];
  controlsPinned: boolean;
}

export function CineGrid({ view, clips, controlsPinned }: Props): ReactElement {
  const { layout, slots, upcoming } = view.scene;
  const grid = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size | null>(null);
  // Measured before the first paint, so that the first frames are decoded at the right size.
  useLayoutEffect(() => {
    const element = grid.current as HTMLDivElement;
    const measure = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  const width = size ? (size.width + GAP) / layout.columns - GAP : 0;
  const height = size ? (size.height + GAP) / layout.rows - GAP - (slots[0]?.title ? TITLE_HEIGHT : 0) : 0;
  useEffect(() => {
    if (width > 0) preloadNeighbours(upcoming, { width, height });
  }, [upcoming, width, height]);

  const loops = slots.flatMap(({ clip }: Slot) => (clip && isPlayable(clip) ? [beatsOf(clip)] : []));
  const beatMs = view.beatTogether ? sharedBeatMs(loops) : null;

  function contentOf({ clip, previous, focused, drop }: Slot): ReactElement {
    if (!clip) return <p className={classes.empty}>{drop ? 'Drag a clip here to label it' : 'No clip'}</p>;
    if (clip.problem !== null) return <CannotShow clip={clip} reason={clip.problem} mayRestore />;
    if (isStack(clip)) {
      return previous ? (
        <p className={classes.empty}>Open that study to scroll its series</p>
      ) : (
        <Suspense fallback={<LoadingState />}>
          <SeriesCell key={volumeIdOf(clip)} stack={clip} />
        </Suspense>
      );
    }
    const number = (previous ? (view.previous?.clips ?? []) : clips).indexOf(clip) + 1;
    return <CineCell box={{ width, height }} {...{ clip, number, focused, beatMs, controlsPinned }} />;
  }

  const style = {
    gap: GAP,
    gridTemplate: `repeat(${layout.rows}, minmax(0, 1fr)) / repeat(${layout.columns}, minmax(0, 1fr))`,
    '--title-height': `${TITLE_HEIGHT}px`,
  };
  return (
    <div ref={grid} className={classes.grid} style={style}>
      {size &&
        slots.map((slot: Slot) => (
          <GridSlot key={slot.key} slot={slot} clips={clips} marksFocus={slots.length > 1}>
            {contentOf(slot)}
          </GridSlot>
        ))}
    </div>
  );
}

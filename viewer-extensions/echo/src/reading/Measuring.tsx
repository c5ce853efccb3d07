import type { Clip } from '@chordae/domain/images/clip.ts';
import { isStack } from '@chordae/domain/ct/stacks.ts';
import type { StressGrid } from '@chordae/domain/playback/stress-grid.ts';
import { type ReactElement, useEffect } from 'react';
import { CannotShow } from '../cine/CannotShow.tsx';
import classes from '../cine/Cell.module.css';
import { BAR_HEIGHT } from '../cine/fit.ts';
import { Scrubber } from '../cine/Scrubber.tsx';
import { MeasuringView } from '../measuring/MeasuringView.tsx';
import { frameShown, startMeasuring } from './measured-frame.ts';
import { markSeen, useReading, useReadingStore } from './state.ts';

interface Props {
  studyId: string;
  clip: Clip;
  number: number;
  grid: StressGrid | null;
}

/** The clip in focus, held on one frame in OHIF's viewport. */
export default function Measuring({ studyId, clip, number, grid }: Props): ReactElement | null {
  const store = useReadingStore();
  const request = useReading((reading) => reading.measuring?.request);
  const frame = useReading((reading) => frameShown(reading, clip));
  useEffect(() => markSeen(store, clip.studyFileId), [store, clip.studyFileId]);
  if (!request) return null;
  const onFrame = (next: number): void => startMeasuring(store, request, clip, next);
  const onClose = (): void => store.setState({ measuring: null });
  return (
    <div className={classes.cine}>
      {clip.problem !== null || isStack(clip) ? (
        <CannotShow clip={clip} reason={clip.problem ?? 'The measuring tools are for ultrasound.'} />
      ) : (
        <MeasuringView {...{ studyId, clip, grid, frame, request, onFrame, onClose }} />
      )}
      <div className={classes.bar} style={{ height: BAR_HEIGHT }}>
        <b>{number}</b>
        {clip.frameCount > 1 && <Scrubber frame={frame} frameCount={clip.frameCount} onFrame={onFrame} />}
      </div>
    </div>
  );
}

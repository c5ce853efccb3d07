import { fitsInMemory, type Plane, planesOf, sliceGap, whyNoOtherPlanes } from '@chordae/domain/ct/planes.ts';
import type { Stack } from '@chordae/domain/ct/stacks.ts';
import { rangeOf } from '@chordae/domain/ct/windows.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { type ReactElement, useEffect, useLayoutEffect, useMemo, useState } from 'react';
import cell from '../cine/Cell.module.css';
import { BAR_HEIGHT } from '../cine/fit.ts';
import { Scrubber } from '../cine/Scrubber.tsx';
import { CornerstoneView, type ViewHandle } from '../ohif/CornerstoneView.tsx';
import { markSeen, useReading, useReadingStore } from '../reading/state.ts';
import { EarlySlice } from './EarlySlice.tsx';
import { useLengthTool } from './length-tool.ts';
import { PlaneOverlay } from './PlaneOverlay.tsx';
import { placeIn, showPicture } from './series-view.ts';
import classes from './Series.module.css';
import { ownWindowOf, Volume } from './volume.ts';

const THREE_BOXES = [
  { x: 0, y: 0, width: 0.56, height: 1 },
  { x: 0.56, y: 0, width: 0.44, height: 0.5 },
  { x: 0.56, y: 0.5, width: 0.44, height: 0.5 },
];

/** Once the first slice is up, the rest are fetched behind it, so that scrolling and the other planes need no wait. */
function useWholeVolume(volume: Volume, stack: Stack, start: boolean): { percent: number; error: unknown } {
  const store = useReadingStore();
  const [percent, setPercent] = useState(0);
  const [error, setError] = useState<unknown>(null);
  useEffect(() => {
    if (!start) return undefined;
    const ended = new AbortController();
    const near = (): number => placeIn(store.getState().series, stack)[2];
    volume.fetchAll(near, (share: number) => setPercent(Math.floor(share * 100)), ended.signal).catch(setError);
    return () => ended.abort();
  }, [volume, stack, start, store]);
  useEffect(() => () => volume.release(), [volume]);
  return { percent, error };
}

/** A CT series in OHIF's viewports: as it was acquired, or in three planes. Key it by its volume's id. */
export default function SeriesCell(props: { stack: Stack }): ReactElement {
  const store = useReadingStore();
  const series = useReading((reading) => reading.series);
  const [stack] = useState(props.stack);
  const [volume] = useState(() => new Volume(stack));
  const allPlanes = useMemo(() => planesOf(stack), [stack]);
  const obstacle = useMemo(() => whyNoOtherPlanes(stack), [stack]);
  const [views, setViews] = useState<ViewHandle[]>([]);
  const [hasDrawn, setHasDrawn] = useState(false);
  const isFetching = hasDrawn && fitsInMemory(stack);
  const { percent, error } = useWholeVolume(volume, stack, isFetching);

  const crossed = series.threePlanes && !obstacle && percent === 100;
  const planes = crossed ? allPlanes : allPlanes.slice(0, 1);
  const place = placeIn(series, stack);
  const { level, width } = series.window ?? ownWindowOf(stack);
  const show = (frame: number, index = 0): void => showPicture(store, stack, allPlanes[index]!, frame - 1);

  function onReady(ready: ViewHandle[]): void {
    setViews(ready);
    if (ready.length === 0) return;
    setHasDrawn(true);
    markSeen(store, stack.studyFileId);
  }

  useLayoutEffect(() => {
    for (const { viewport } of views) {
      viewport.setProperties({ voiRange: rangeOf({ level, width }) });
      viewport.render();
    }
  }, [views, level, width]);
  useEffect(
    () =>
      store.subscribe((now, before) => {
        if (now.series.resets === before.series.resets) return;
        for (const { viewport } of views) {
          viewport.resetCamera();
          viewport.render();
        }
      }),
    [store, views],
  );
  useLengthTool(views, series.tool === 'length');

  const panes = planes.map((plane: Plane, index: number) => ({
    source: volume.sourceOf(plane),
    frame: place[plane.axes[2]] + 1,
    box: crossed ? THREE_BOXES[index] : undefined,
  }));
  const note = error
    ? `Not every slice could be fetched. ${explain(error)}`
    : series.threePlanes &&
      !crossed &&
      (obstacle ?? `The other planes will show once every slice is here: ${percent}%`);
  return (
    <div className={cell.cine}>
      <CornerstoneView
        panes={panes}
        onFrame={show}
        onReady={onReady}
        meanwhile={!hasDrawn && <EarlySlice {...{ volume, stack, level, width }} index={place[2]} />}
      />
      {views.length === planes.length &&
        views.map((view: ViewHandle, index: number) => (
          <PlaneOverlay
            key={view.viewport.id}
            {...{ view, stack, index, place, crossed }}
            plane={planes[index]!}
            active={index === series.activePlane}
          />
        ))}
      <div>
        {note && (
          <p className={classes.note} role="status">
            {note}
          </p>
        )}
        <div className={cell.bar} style={{ height: BAR_HEIGHT }}>
          <b>{stack.seriesDescription || 'CT'}</b>
          {stack.frameCount > 1 && <span>every {Number(sliceGap(stack).toFixed(2))} mm</span>}
          <Scrubber frame={place[2] + 1} frameCount={stack.frameCount} onFrame={show} />
          <output aria-label="Window" className={cell.frame} style={{ minWidth: '15ch' }}>
            W {width} · L {level}
          </output>
        </div>
      </div>
      {isFetching && percent < 100 && (
        <progress className={cell.arrival} value={percent} max={100} aria-label="Loading" />
      )}
    </div>
  );
}

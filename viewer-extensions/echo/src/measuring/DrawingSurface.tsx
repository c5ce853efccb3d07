import type { Clip } from '@chordae/domain/images/clip.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactElement, useEffect, useLayoutEffect, useRef, useState } from 'react';
import { CornerstoneView, type ViewHandle } from '../ohif/CornerstoneView.tsx';
import { AnnotationMirror } from './annotation-mirror.ts';
import type { AnnotatingView } from './annotation-types.ts';
import { clipSource } from './clip-source.ts';
import classes from './Measuring.module.css';
import type { Sketch } from './sketch.ts';

interface Props {
  clip: Clip;
  frame: number;
  tool: ViewerTool | null;
  /** Whether outlines and traces are clicked point by point, not dragged. */
  byPoints: boolean;
  /** Of this clip. */
  sketches: Sketch[];
  selectedId: string | null;
  readOnly: boolean;
  onFrame: (frame: number) => void;
  onDrawn: (sketch: Sketch) => void;
  onSelect: (id: string | null) => void;
}

/** OHIF's viewport with the sketches on it. Key it by clip. */
export function DrawingSurface(props: Props): ReactElement {
  const { clip, frame, tool, byPoints, sketches, selectedId, readOnly, onFrame, onSelect } = props;
  const [mirror, setMirror] = useState<AnnotationMirror | null>(null);
  const [view, setView] = useState<ViewHandle | null>(null);
  const latest = useRef(props);
  useLayoutEffect(() => {
    latest.current = props;
  });

  // A layout effect ends before OHIF takes its viewport away.
  useLayoutEffect(() => {
    if (!view) return;
    const opened = new AnnotationMirror(view as AnnotatingView, latest.current.clip, {
      onDrawn: (sketch: Sketch) => latest.current.onDrawn(sketch),
      onLabelPressed: (id: string) => latest.current.onSelect(id),
    });
    setMirror(opened);
    return () => {
      opened.close();
      setMirror(null);
    };
  }, [view]);
  useEffect(() => mirror?.setTool(tool, byPoints), [mirror, tool, byPoints]);
  useEffect(() => mirror?.show(sketches, selectedId, readOnly), [mirror, sketches, selectedId, readOnly]);
  // A caliper must not begin on one frame and end on another.
  useEffect(() => void mirror?.cancel(), [mirror, frame]);

  // Escape backs out one step at a time: the gesture, then the selection, and only then measuring.
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    if (mirror?.cancel()) event.preventDefault();
    else if (selectedId) {
      event.preventDefault();
      onSelect(null);
    }
  };
  useWindowEvent('keydown', onKey, true);

  return (
    <div className={classes.surface} data-testid="drawing-surface" data-ready={mirror !== null}>
      <CornerstoneView
        panes={[{ source: clipSource(clip), frame }]}
        onFrame={(next: number) => onFrame(next)}
        onReady={([ready]: ViewHandle[]) => setView(ready ?? null)}
      />
    </div>
  );
}

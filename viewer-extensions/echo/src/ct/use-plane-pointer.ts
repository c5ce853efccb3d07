import type { Plane, Voxel } from '@chordae/domain/ct/planes.ts';
import type { Stack } from '@chordae/domain/ct/stacks.ts';
import { clamp } from 'es-toolkit/math';
import { useEffect, useState } from 'react';
import type { ViewHandle } from '../ohif/CornerstoneView.tsx';
import { useReadingStore } from '../reading/state.ts';
import { changeSeries, moveTo, placeIn } from './series-view.ts';
import { ownWindowOf } from './volume.ts';

const LEFT_BUTTON = 1;
const HOUNSFIELD_PER_PIXEL = 2;
const WIDEST_WINDOW = 8000;

type Pointer = Pick<PointerEvent, 'clientX' | 'clientY'>;

/** The pixel under the pointer, unless that is outside the picture. */
export function pixelAt(view: ViewHandle, plane: Plane, { clientX, clientY }: Pointer): [number, number] | null {
  const { left, top } = view.element.getBoundingClientRect();
  const [x, y] = view.toImage(view.viewport.canvasToWorld([clientX - left, clientY - top]));
  const [column, row] = [Math.round(x), Math.round(y)];
  return column >= 0 && row >= 0 && column < plane.columns && row < plane.rows ? [column, row] : null;
}

/** Sets the window or moves the planes as the left button drags. Answers where the pointer is, while it is here. */
export function usePlanePointer(view: ViewHandle, stack: Stack, plane: Plane, index: number): Pointer | null {
  const store = useReadingStore();
  const [pointer, setPointer] = useState<Pointer | null>(null);
  useEffect(() => {
    const { element } = view;
    const ended = new AbortController();
    const on = (type: `pointer${'enter' | 'leave' | 'down' | 'move'}`, run: (event: PointerEvent) => void): void =>
      element.addEventListener(type, run, { signal: ended.signal });

    function drag(event: PointerEvent): void {
      const { series } = store.getState();
      const pixel = pixelAt(view, plane, event);
      if (series.tool === 'locate' && pixel) {
        const [across, down] = plane.axes;
        moveTo(store, stack, placeIn(series, stack).with(across, pixel[0]).with(down, pixel[1]) as Voxel);
      } else if (series.tool === 'window' && (event.movementX || event.movementY)) {
        const { level, width } = series.window ?? ownWindowOf(stack);
        const window = {
          level: Math.round(level + event.movementY * HOUNSFIELD_PER_PIXEL),
          width: Math.round(clamp(width + event.movementX * HOUNSFIELD_PER_PIXEL, 2, WIDEST_WINDOW)),
        };
        changeSeries(store, { window });
      }
    }

    on('pointerenter', () => changeSeries(store, { activePlane: index }));
    on('pointerleave', () => setPointer(null));
    on('pointerdown', (event: PointerEvent) => {
      if (event.buttons !== LEFT_BUTTON || store.getState().series.tool === 'length') return;
      element.setPointerCapture(event.pointerId);
      drag(event);
    });
    on('pointermove', (event: PointerEvent) => {
      setPointer({ clientX: event.clientX, clientY: event.clientY });
      if (element.hasPointerCapture(event.pointerId)) drag(event);
    });
    return () => ended.abort();
  }, [view, stack, plane, index, store]);
  return pointer;
}

import { clamp } from 'es-toolkit/math';
import type { DOMAttributes, MouseEvent, PointerEvent, WheelEvent } from 'react';
import { changeCell, PLAIN_CELL, type Reading, useReadingStore } from '../reading/state.ts';
import { panned, ZOOM_STEP, zoomed } from './zoom.ts';

export const PICTURE_RANGE = { min: 0.4, max: 2.5 };
const PIXELS_PER_WHEEL_NOTCH = 100;
const PIXELS_PER_CONTRAST_UNIT = 300;
const LEFT_BUTTON = 1;
const RIGHT_BUTTON = 2;

const adjusted = (value: number, pixels: number): number =>
  clamp(value + pixels / PIXELS_PER_CONTRAST_UNIT, PICTURE_RANGE.min, PICTURE_RANGE.max);

/** The wheel zooms, a drag pans, and a drag with the right button sets contrast and brightness. */
export function useGestures(id: string): DOMAttributes<HTMLElement> {
  const store = useReadingStore();
  const view = (): typeof PLAIN_CELL => store.getState().cells[id] ?? PLAIN_CELL;
  return {
    onWheel({ currentTarget, clientX, clientY, deltaY }: WheelEvent<HTMLElement>): void {
      const box = currentTarget.getBoundingClientRect();
      const [x, y] = [(clientX - box.left) / box.width - 0.5, (clientY - box.top) / box.height - 0.5];
      changeCell(store, id, zoomed(view(), ZOOM_STEP ** (-deltaY / PIXELS_PER_WHEEL_NOTCH), x, y));
    },
    onPointerDown: ({ currentTarget, pointerId }: PointerEvent<HTMLElement>) =>
      currentTarget.setPointerCapture(pointerId),
    onPointerMove({ currentTarget, pointerId, buttons, movementX, movementY }: PointerEvent<HTMLElement>): void {
      if (!currentTarget.hasPointerCapture(pointerId)) return;
      if (buttons === LEFT_BUTTON) {
        changeCell(
          store,
          id,
          panned(view(), movementX / currentTarget.clientWidth, movementY / currentTarget.clientHeight),
        );
      } else if (buttons === RIGHT_BUTTON) {
        store.setState(({ contrast, brightness }: Reading) => ({
          contrast: adjusted(contrast, movementX),
          brightness: adjusted(brightness, -movementY),
        }));
      }
    },
    onContextMenu: (event: MouseEvent) => event.preventDefault(),
    onDoubleClick: () => store.setState(({ enlarged }: Reading) => ({ enlarged: !enlarged })),
  };
}

import { clamp } from 'es-toolkit/math';
import type { CellView } from '../reading/state.ts';

export const ZOOM_STEP = 1.25;
const LARGEST_ZOOM = 8;

type Camera = Pick<CellView, 'zoom' | 'panX' | 'panY'>;

/** Never so far that the picture leaves its cell. */
export function panned({ zoom, panX, panY }: Camera, byX: number, byY: number): Camera {
  const limit = (zoom - 1) / 2;
  const within = (pan: number): number => clamp(pan, -limit, limit);
  return { zoom, panX: within(panX + byX), panY: within(panY + byY) };
}

/** Keeps still the point at (x, y), given in fractions of the cell from its centre. */
export function zoomed({ zoom, panX, panY }: Camera, factor: number, x = 0, y = 0): Camera {
  const next = clamp(zoom * factor, 1, LARGEST_ZOOM);
  const ratio = next / zoom;
  return panned({ zoom: next, panX: x + (panX - x) * ratio, panY: y + (panY - y) * ratio }, 0, 0);
}

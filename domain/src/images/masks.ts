import { clamp } from 'es-toolkit/math';
import type { Clip } from './clip.ts';

/** A rectangle to paint black, in whole pixels of the stored image. */
export interface Mask {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const MAX_MASKS = 50;

type Size = Pick<Clip, 'rows' | 'columns'>;

/** Carts write the patient's name across the top, even where a region claims the whole screen. */
const BANNER = 0.1;
/** Where nothing says where the picture is. */
const BLIND_MARGINS = { top: 0.14, bottom: 0.06, side: 0.18 };

/** The part of the image between two corners, grown to whole pixels. */
export function maskBetween([x1, y1]: [number, number], [x2, y2]: [number, number], { rows, columns }: Size): Mask {
  const [x, y] = [clamp(Math.floor(Math.min(x1, x2)), 0, columns), clamp(Math.floor(Math.min(y1, y2)), 0, rows)];
  return {
    x,
    y,
    width: clamp(Math.ceil(Math.max(x1, x2)), 0, columns) - x,
    height: clamp(Math.ceil(Math.max(y1, y2)), 0, rows) - y,
  };
}

export function movedBy(mask: Mask, across: number, down: number, { rows, columns }: Size): Mask {
  return {
    ...mask,
    x: clamp(Math.round(mask.x + across), 0, columns - mask.width),
    y: clamp(Math.round(mask.y + down), 0, rows - mask.height),
  };
}

/** Everything around the picture and its traces. A starting point: only a person can say that no text is left. */
export function suggestMasks(clip: Size & Pick<Clip, 'regions'>): Mask[] {
  const { rows, columns } = clip;
  const regions = clip.regions.filter(
    (region) => region.spatialFormat >= 1 && region.spatialFormat <= 4 && region.maxX <= columns && region.maxY <= rows,
  );
  const isBlind = regions.length === 0;
  const top = Math.max(
    Math.round(rows * (isBlind ? BLIND_MARGINS.top : BANNER)),
    isBlind ? 0 : Math.min(...regions.map(({ minY }) => minY)),
  );
  const bottom = isBlind ? rows * (1 - BLIND_MARGINS.bottom) : Math.max(...regions.map(({ maxY }) => maxY + 1));
  const left = isBlind ? columns * BLIND_MARGINS.side : Math.min(...regions.map(({ minX }) => minX));
  const right = isBlind ? columns - left : Math.max(...regions.map(({ maxX }) => maxX + 1));
  return [
    maskBetween([0, 0], [columns, top], clip),
    maskBetween([0, top], [left, bottom], clip),
    maskBetween([right, top], [columns, bottom], clip),
    maskBetween([0, bottom], [columns, rows], clip),
  ].filter(({ width, height }) => width > 0 && height > 0);
}

/** Blacks out the masks in a frame's raw pixels, in place. */
export function blackOut(pixels: Uint8Array, masks: Mask[], columns: number, pixelBytes: number): void {
  for (const { x, y, width, height } of masks) {
    for (let row = y; row < y + height; row++) {
      const start = (row * columns + x) * pixelBytes;
      pixels.fill(0, start, start + width * pixelBytes);
    }
  }
}

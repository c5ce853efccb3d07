import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Size } from '../player/decode.ts';

/** The height of the bar under each picture, which keeps our words and controls off the ECG and the cart's own. */
export const BAR_HEIGHT = 24;

/** CSS pixels for each column of a clip that fills a cell of this size. */
export function fitIn(clip: Clip, { width, height }: Size): number {
  return Math.min(width / clip.columns, (height - BAR_HEIGHT) / (clip.rows * clip.pixelAspect));
}

/** Screen pixels for each of its pixels, along the side on which they are larger. */
export const scaleIn = (clip: Clip, cell: Size): number =>
  fitIn(clip, cell) * Math.max(1, clip.pixelAspect) * devicePixelRatio;

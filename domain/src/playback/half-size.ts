import type { Clip } from '../images/clip.ts';

type Frames = Pick<Clip, 'rows' | 'columns' | 'frameCount'>;

/** Below this a loop is light enough as it is. */
const NARROWEST_WORTH_HALVING = 600;

/** Set to `half` on an answer that holds the half-size frames. */
export const FRAME_SIZE_HEADER = 'X-Frame-Size';

/** Large loops get a copy at half their width and height: a cell of a grid shows no more, and it is a third of the work. */
export const hasHalfSize = ({ columns, frameCount }: Frames): boolean =>
  frameCount > 1 && columns >= NARROWEST_WORTH_HALVING;

export function halfSizeOf({ rows, columns }: Frames): { width: number; height: number } {
  return { width: Math.ceil(columns / 2), height: Math.ceil(rows / 2) };
}

import { invalidField } from '@chordae/domain/errors.ts';
import type { ImageFacts } from '@chordae/domain/images/image-facts.ts';
import { MAX_MASKS, type Mask } from '@chordae/domain/images/masks.ts';
import Type from 'typebox';

const position = Type.Integer({ minimum: 0 });
const extent = Type.Integer({ minimum: 1 });

export const Masks = Type.Array(Type.Object({ x: position, y: position, width: extent, height: extent }), {
  maxItems: MAX_MASKS,
});

export function checkMasks(masks: Mask[], { rows, columns }: ImageFacts): void {
  if (masks.some(({ x, y, width, height }) => x + width > columns || y + height > rows))
    throw invalidField('masks', `A mask reaches outside the image of ${columns} by ${rows} pixels.`);
}

export function describeMasks(masks: Mask[]): string {
  return masks.map(({ x, y, width, height }) => `${width}x${height} at ${x},${y}`).join('; ') || 'none';
}

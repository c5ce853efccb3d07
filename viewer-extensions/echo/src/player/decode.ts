import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Picture } from '@chordae/domain/playback/frame-stream.ts';
import { halfSizeOf, hasHalfSize } from '@chordae/domain/playback/half-size.ts';
import type { ScaledClip } from './protocol.ts';

export interface Size {
  width: number;
  height: number;
}

/** JPEG decodes directly to any number of eighths of its size, in a fraction of the time. */
const EIGHTHS = 8;
/** A picture is stretched by up to this many eighths before the next size up is worth its memory. */
const SLACK = 0.25;
const JPEG_FIRST_BYTE = 0xff;

export const halfSizeWillDo = ({ clip, scale }: ScaledClip): boolean =>
  hasHalfSize(clip) && scale * EIGHTHS - SLACK <= EIGHTHS / 2;

export const storedSize = (clip: Clip, half: boolean): Size =>
  half ? halfSizeOf(clip) : { width: clip.columns, height: clip.rows };

export function decodedSize({ clip, scale }: ScaledClip, half: boolean): Size {
  const eighthsOfFull = Math.max(1, Math.ceil(scale * EIGHTHS - SLACK));
  const share = Math.min(1, (half ? 2 * eighthsOfFull : eighthsOfFull) / EIGHTHS);
  const { width, height } = storedSize(clip, half);
  return { width: Math.ceil(width * share), height: Math.ceil(height * share) };
}

/** ImageDecoder takes a quarter of the time for a reduced JPEG, but browsers withhold it from plain HTTP. */
export async function decode(picture: Picture, stored: Size, { width, height }: Size): Promise<ImageBitmap> {
  if (width === stored.width) return createImageBitmap(new Blob([picture]));
  if (!('ImageDecoder' in globalThis) || picture[0] !== JPEG_FIRST_BYTE) {
    return createImageBitmap(new Blob([picture]), {
      resizeWidth: width,
      resizeHeight: height,
      resizeQuality: 'medium',
    });
  }
  const decoder = new ImageDecoder({ data: picture, type: 'image/jpeg', desiredWidth: width, desiredHeight: height });
  try {
    const { image } = await decoder.decode();
    return await createImageBitmap(image).finally(() => image.close());
  } finally {
    decoder.close();
  }
}

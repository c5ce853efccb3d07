import type { Clip } from '@chordae/domain/images/clip.ts';
import { request } from '@chordae/ui/client/api.ts';
import type { ImageSource } from '../ohif/images.ts';

/** A clip's frames at full resolution and with no loss. */
export function clipSource(clip: Clip): ImageSource {
  const { studyFileId: id, rows, columns } = clip;
  async function read(frame: number): Promise<Uint8Array> {
    const response = await request(`/api/files/${id}?frame=${frame}`, { cache: 'no-store' });
    const bitmap = await createImageBitmap(await response.blob());
    const context = new OffscreenCanvas(columns, rows).getContext('2d', { willReadFrequently: true });
    context?.drawImage(bitmap, 0, 0);
    bitmap.close();
    return new Uint8Array(context?.getImageData(0, 0, columns, rows).data.buffer ?? []);
  }
  return { id, clip, count: clip.frameCount, rows, columns, spacing: [1, clip.pixelAspect], window: null, read };
}

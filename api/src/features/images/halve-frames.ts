// A program of its own, since only a process can be given the lowest priority: sharp's threads are shared.
// It is sent one order at a time, and answers each with null or what went wrong.
import { writeFile } from 'node:fs/promises';
import sharp from 'sharp';
import { framed, readFrameIndex, readPicture } from './prepared-folder.ts';

export interface HalvingOrder {
  folder: string;
  target: string;
  width: number;
  height: number;
}

async function* halved({ folder, width, height }: HalvingOrder): AsyncGenerator<Buffer> {
  for (const place of (await readFrameIndex(folder)).pictures) {
    const picture = sharp(await readPicture(folder, place), { failOn: 'none' })
      .resize({ width, height, fit: 'fill' })
      .jpeg({ quality: 90, chromaSubsampling: '4:4:4', optimiseCoding: false });
    yield framed(await picture.toBuffer());
  }
}

sharp.cache(false);
sharp.concurrency(1);
process.on('message', (order: HalvingOrder) => {
  writeFile(order.target, halved(order), { flush: true }).then(
    () => process.send?.(null),
    ({ message, code }: NodeJS.ErrnoException) => process.send?.({ message, code }),
  );
});

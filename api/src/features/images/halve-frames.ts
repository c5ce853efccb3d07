// A program of its own, since only a process can be given the lowest priority: sharp's threads are shared.
// Its arguments are the prepared folder, the file to write, the width and the height.
import { open } from 'node:fs/promises';
import sharp from 'sharp';
import { framed, readFrameIndex, readPicture } from './prepared-folder.ts';

const [folder, target, width, height] = process.argv.slice(2) as [string, string, string, string];

await using frames = await open(target, 'w');
for (const place of (await readFrameIndex(folder)).pictures) {
  const picture = sharp(await readPicture(folder, place), { failOn: 'none' })
    .resize({ width: Number(width), height: Number(height), fit: 'fill' })
    .jpeg({ quality: 90, chromaSubsampling: '4:4:4', optimiseCoding: false });
  await frames.appendFile(framed(await picture.toBuffer()));
}
await frames.sync();

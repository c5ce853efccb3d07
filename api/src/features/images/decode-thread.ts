import { TAGS } from '@chordae/domain/images/tags.ts';
import { createHash } from 'node:crypto';
import { mkdir, open, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { readSource, type FileSource, type StoredSource } from '../../adapters/dicom/file-source.ts';
import { elementAt } from '../../adapters/dicom/bulk-data.ts';
import { parseHeader, pixelBytesOf } from '../../adapters/dicom/parse.ts';
import { damagedJpeg } from '../../adapters/pixels/jpeg.ts';
import { toPlanes } from '../../adapters/pixels/layout.ts';
import { openImage, type DicomImage } from '../../adapters/pixels/dicom-image.ts';
import { scratchFolder } from '../../adapters/programs.ts';
import { framed, isPrepared, PREPARED, type FrameIndex } from './prepared-folder.ts';

export type Decoded<Result> = { result: Result } | { problem: string };

/** Twice the widest strip. No more, since a browser keeps every one that it has shown decoded. */
const THUMBNAIL_SIDE = 280;

const RECENT = { maxBytes: 256 << 20, ms: 20_000 };

let recent: { key: string; file: Buffer } | undefined;
const forgetting = setTimeout(() => (recent = undefined), RECENT.ms).unref();

/** Whoever asks for one frame soon asks for the next. */
async function recentOrRead(source: StoredSource): Promise<Buffer> {
  // Two data stores may hold different files under one path.
  const key = 'imageSetId' in source ? source.imageSetId + source.storeKey : source.storeKey;
  const file = recent?.key === key ? recent.file : await readSource(source);
  recent = file.length <= RECENT.maxBytes ? { key, file } : undefined;
  forgetting.refresh();
  return file;
}

/** Tells what is wrong with the file, which will stay so, from what is wrong with the machine, which is thrown. */
async function decoding<Result>(
  source: FileSource,
  work: (image: DicomImage) => Promise<Result>,
): Promise<Decoded<Result>> {
  const file = await ('path' in source ? readSource(source) : recentOrRead(source));
  try {
    return { result: await work(openImage(file)) };
  } catch (error) {
    const { message, cause } = error as Error;
    if ([error, cause].some((thrown) => thrown instanceof Error && 'syscall' in thrown)) throw error;
    return { problem: message.slice(0, 255) };
  }
}

/** Writes the prepared folder, whole or not at all, and answers how many frames there proved to be. */
export function prepare({
  source,
  folder,
  pixelAspect,
}: {
  source: StoredSource;
  folder: string;
  pixelAspect: number;
}): Promise<Decoded<number>> {
  return decoding(source, async (image) => {
    await mkdir(dirname(folder), { recursive: true });
    await using scratch = await scratchFolder(dirname(folder));
    const draft = scratch.file('draft');
    await mkdir(draft);
    const index: FrameIndex = { pictures: [], exact: image.playsExactly };
    {
      await using frames = await open(join(draft, PREPARED.frames), 'w');
      let end = 0;
      for await (const picture of image.pictures(0, image.frameCount, 'playback')) {
        if (end === 0)
          await writeFile(join(draft, PREPARED.thumbnail), await thumbnailOf(picture, image, pixelAspect), {
            flush: true,
          });
        await frames.appendFile(framed(picture));
        index.pictures.push([end + 4, picture.length]);
        end += 4 + picture.length;
      }
      await frames.sync();
    }
    if (index.pictures.length === 0) throw new Error('It holds no frames.');
    await writeFile(join(draft, PREPARED.index), JSON.stringify(index), { flush: true });
    if (!isPrepared(folder)) await rm(folder, { recursive: true, force: true });
    await rename(draft, folder).catch((error: NodeJS.ErrnoException) => {
      // Another process prepared the same content first.
      if (error.code !== 'ENOTEMPTY') throw error;
    });
    return index.pictures.length;
  });
}

function thumbnailOf(picture: Buffer, { layout }: DicomImage, pixelAspect: number): Promise<Buffer> {
  const [width, height] = [layout.columns, layout.rows * pixelAspect];
  const scale = Math.min(THUMBNAIL_SIDE / Math.max(width, height), 1);
  return sharp(picture, { failOn: 'error' })
    .resize(Math.ceil(width * scale), Math.max(Math.round(height * scale), 1), { fit: 'fill' })
    .jpeg({ quality: 80 })
    .toBuffer()
    .catch(damagedJpeg);
}

export function exactPicture({ source, frame }: { source: StoredSource; frame: number }): Promise<Decoded<Uint8Array>> {
  return decoding(source, async (image) => {
    const [picture] = await Array.fromAsync(image.pictures(frame, 1, 'exact'));
    if (!picture) throw new Error(`It holds no frame ${frame + 1}.`);
    return picture;
  });
}

export function sliceValues({ source, frame }: { source: StoredSource; frame: number }): Promise<Decoded<Int16Array>> {
  return decoding(source, (image) => image.values(frame));
}

/** A frame's own bytes: as the file holds them, or decompressed into the layout that its header describes. */
export function frameData({
  source,
  frame,
  decompress,
}: {
  source: StoredSource;
  frame: number;
  decompress: boolean;
}): Promise<Decoded<Uint8Array>> {
  return decoding(source, async (image) => {
    const data = decompress ? (await Array.fromAsync(image.samples(frame, 1)))[0]?.data : image.storedFrames[frame];
    if (!data) throw new Error(`It holds no frame ${frame + 1}.`);
    // A view would take the whole file with it to the main thread.
    return new Uint8Array(decompress && image.layout.planar ? toPlanes(data, image.layout) : data);
  });
}

/** The same for two files whose frames decode to the same values, however each is compressed. */
export function pixelHash(source: FileSource): Promise<Decoded<string>> {
  return decoding(source, async (image) => {
    const hash = createHash('sha256');
    for await (const { data, photometric } of image.samples(0, image.frameCount)) hash.update(photometric).update(data);
    return hash.digest('hex');
  });
}

export async function bulkData({
  source,
  path,
}: {
  source: StoredSource;
  path: string;
}): Promise<Uint8Array | undefined> {
  const file = await recentOrRead(source);
  const { dataset, pixelData } = parseHeader(file);
  if (path === TAGS.PixelData) return Buffer.concat(pixelBytesOf(pixelData));
  const value = elementAt(dataset, path.split('.'))?.InlineBinary;
  return value ? Buffer.from(value, 'base64') : undefined;
}

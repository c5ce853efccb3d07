import type { ImageFacts } from '@chordae/domain/images/image-facts.ts';
import { blackOut, type Mask } from '@chordae/domain/images/masks.ts';
import { readFile } from 'node:fs/promises';
import sharp from 'sharp';
import { run, scratchFolder } from '../../adapters/programs.ts';
import { readFrameIndex, readPicture } from './prepared-folder.ts';

/** For loops whose frames last unequal times, or that run faster than players do. */
const RESAMPLED_FPS = 60;
const FASTEST_FPS = 120;

interface Order {
  folder: string;
  image: ImageFacts;
  masks: Mask[];
}

/** An H.264 MP4 in true proportions that lasts as long as the loop. It is made from masked pixels and nothing else. */
export async function encodeVideo(order: Order): Promise<Uint8Array> {
  const { rows, columns, pixelAspect, frameDurationsMs } = order.image;
  const [firstMs = 0] = frameDurationsMs;
  const isSteady = firstMs >= 1000 / FASTEST_FPS && frameDurationsMs.every((ms) => ms === firstMs);
  const fps = isSteady ? 1000 / firstMs : RESAMPLED_FPS;
  const even = (length: number): number => Math.max(Math.round(length / 2), 1) * 2;
  const size = pixelAspect >= 1 ? [columns, rows * pixelAspect] : [columns / pixelAspect, rows];
  await using scratch = await scratchFolder();
  const input = [
    '-f',
    'rawvideo',
    '-pix_fmt',
    'rgb24',
    '-video_size',
    `${columns}x${rows}`,
    '-framerate',
    String(fps),
    '-i',
    '-',
  ];
  const picture = ['-vf', `scale=${size.map(even).join(':')}:out_color_matrix=bt709,setsar=1`, '-pix_fmt', 'yuv420p'];
  const colours = ['-colorspace', 'bt709', '-color_primaries', 'bt709', '-color_trc', 'iec61966-2-1'];
  const output = [
    '-c:v',
    'libx264',
    '-preset',
    'veryfast',
    '-crf',
    '17',
    '-movflags',
    '+faststart',
    scratch.file('loop.mp4'),
  ];
  await run('ffmpeg', ['-v', 'error', ...input, ...picture, ...colours, ...output], maskedFrames(order, fps));
  return await readFile(scratch.file('loop.mp4'));
}

async function* maskedFrames({ folder, image, masks }: Order, fps: number): AsyncGenerator<Buffer> {
  const { pictures } = await readFrameIndex(folder);
  let [elapsedMs, written] = [0, 0];
  for (const [frame, place] of pictures.entries()) {
    const pixels = await sharp(await readPicture(folder, place), { failOn: 'none' })
      .toColourspace('srgb')
      .raw()
      .toBuffer();
    blackOut(pixels, masks, image.columns, 3);
    elapsedMs += image.frameDurationsMs[frame] ?? 0;
    for (; written < Math.max(Math.round((elapsedMs * fps) / 1000), 1); written++) yield pixels;
  }
}

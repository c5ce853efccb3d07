import { encodingOf, problemInHeader, type Encoding } from '@chordae/domain/images/encodings.ts';
import { frameCountOf } from '@chordae/domain/images/image-facts.ts';
import sharp, { type Sharp } from 'sharp';
import { splitFrames } from '../dicom/encoded-frames.ts';
import { parseHeader, pixelBytesOf, type PixelData } from '../dicom/parse.ts';
import {
  decodeHighThroughputJpeg2000,
  decodeJpeg2000,
  decodeJpegLs,
  decodeJpegXl,
  decodeLosslessJpeg,
} from './codecs.ts';
import { colourStep, isShownAsDecoded, type Bitmap } from './colour.ts';
import { decodeJpeg, toBrowserJpeg } from './jpeg.ts';
import { frameBytes, readLayout, type Layout, type Samples } from './layout.ts';
import { decodeNative, splitNativeFrames } from './native.ts';
import { restoreJpeg } from './recompressed-jpeg.ts';
import { rescaled, rescaleOf, storedIn } from './rescale.ts';
import { decodeRle } from './rle.ts';
import { decodeVideo } from './video.ts';

const DECODERS: Record<Exclude<Encoding, 'video'>, (frame: Buffer, layout: Layout) => Samples | Promise<Samples>> = {
  native: decodeNative,
  rle: decodeRle,
  jpeg: decodeJpeg,
  jpegLossless: decodeLosslessJpeg,
  jpegLs: decodeJpegLs,
  jpeg2000: decodeJpeg2000,
  highThroughputJpeg2000: decodeHighThroughputJpeg2000,
  jpegXl: decodeJpegXl,
  recompressedJpeg: async (frame, layout) => decodeJpeg(await restoreJpeg(frame), layout),
};

/** Frames count from 0. */
export interface DicomImage {
  layout: Layout;
  frameCount: number;
  /** The frames as the file holds them. A video has none of its own. */
  storedFrames: Buffer[];
  samples(first: number, count: number): AsyncGenerator<Samples>;
  /** What the reader should see, as plain pixels. */
  bitmaps(first: number, count: number): AsyncGenerator<Bitmap>;
  /** JPEG or PNG pictures of what the reader should see: the cart's own JPEG where a browser shows it rightly. */
  pictures(first: number, count: number, quality: 'exact' | 'playback'): AsyncGenerator<Buffer>;
  /** A monochrome frame after its rescale. */
  values(frame: number): Promise<Int16Array>;
  /** Its playback pictures are its exact ones. */
  playsExactly: boolean;
}

/** Throws, in words meant for the reader, where the file cannot be shown. */
export function openImage(file: Buffer): DicomImage {
  const { dataset, transferSyntax, pixelData } = parseHeader(file);
  const problem = problemInHeader(dataset, transferSyntax);
  if (problem) throw new Error(problem);
  const encoding = encodingOf(transferSyntax)!;
  const layout = readLayout(dataset);
  const frameCount = frameCountOf(dataset);
  const storedFrames = storedFramesOf(pixelData, encoding, layout, frameCount);
  const keepsJpeg = (encoding === 'jpeg' || encoding === 'recompressedJpeg') && isShownAsDecoded(dataset, layout);
  const toBitmap = colourStep(
    dataset,
    encoding === 'video' ? { ...layout, samplesPerPixel: 3, bitsAllocated: 8 } : layout,
  );

  async function* samples(first: number, count: number): AsyncGenerator<Samples> {
    if (encoding === 'video') {
      for await (const data of decodeVideo(pixelBytesOf(pixelData), layout, first, count))
        yield { data, photometric: 'RGB' };
    } else {
      for (const frame of storedFrames.slice(first, first + count)) yield await DECODERS[encoding](frame, layout);
    }
  }

  async function* bitmaps(first: number, count: number): AsyncGenerator<Bitmap> {
    for await (const frame of samples(first, count)) yield toBitmap(frame);
  }

  async function* pictures(first: number, count: number, quality: 'exact' | 'playback'): AsyncGenerator<Buffer> {
    if (keepsJpeg) {
      for (const frame of storedFrames.slice(first, first + count)) {
        yield toBrowserJpeg(encoding === 'jpeg' ? frame : await restoreJpeg(frame), layout);
      }
      return;
    }
    for await (const { data, channels } of bitmaps(first, count)) {
      const picture = sharp(data, { raw: { width: layout.columns, height: layout.rows, channels } });
      yield await encode(
        picture.toColourspace(channels === 1 ? 'b-w' : 'srgb'),
        quality === 'exact' || frameCount === 1,
      );
    }
  }

  async function values(frame: number): Promise<Int16Array> {
    const [decoded] = await Array.fromAsync(samples(frame, 1));
    if (decoded?.data.length !== frameBytes({ ...layout, samplesPerPixel: 1 }))
      throw new Error(`Its frame ${frame + 1} does not hold one value for each pixel.`);
    return rescaled(storedIn(decoded.data, layout), rescaleOf(dataset, layout, frame));
  }

  const playsExactly = keepsJpeg || frameCount === 1;
  return { layout, frameCount, storedFrames, samples, bitmaps, values, pictures, playsExactly };
}

function storedFramesOf(pixelData: PixelData | null, encoding: Encoding, layout: Layout, frameCount: number): Buffer[] {
  if (!pixelData) throw new Error('It has no pixel data.');
  if ('native' in pixelData !== (encoding === 'native'))
    throw new Error('Its pixel data is not encoded as its header says.');
  if ('native' in pixelData) return splitNativeFrames(pixelData.native, layout, frameCount);
  return encoding === 'video' ? [] : splitFrames(pixelData.fragments, pixelData.offsetTable, frameCount);
}

/** Browsers decode JPEG several times faster than PNG, which a loop needs and a still does not. */
function encode(picture: Sharp, lossless: boolean): Promise<Buffer> {
  return (
    lossless
      ? picture.png({ compressionLevel: 2 })
      : picture.jpeg({ quality: 95, chromaSubsampling: '4:4:4', optimiseCoding: false })
  ).toBuffer();
}

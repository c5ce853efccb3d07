import { datasetOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { EXPLICIT_LITTLE_ENDIAN } from '@chordae/domain/images/encodings.ts';
import { blackOut, type Mask } from '@chordae/domain/images/masks.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { open, type FileHandle } from 'node:fs/promises';
import { Readable } from 'node:stream';
import sharp from 'sharp';
import { ITEM, SEQUENCE_END, UNDEFINED_LENGTH } from '../../adapters/dicom/element-reader.ts';
import { readSource, type StoredSource } from '../../adapters/dicom/file-source.ts';
import { parseHeader } from '../../adapters/dicom/parse.ts';
import { uidFrom } from '../../adapters/dicom/uids.ts';
import { elementHead, encodeDataset, EXPLICIT, fileStart, UTF_8, withHead } from '../../adapters/dicom/write.ts';
import { openImage, type DicomImage } from '../../adapters/pixels/dicom-image.ts';
import { deidentified } from './deidentified-attributes.ts';
import type { DiscFile } from './disc-zip.ts';

const JPEG_BASELINE = '1.2.840.10008.1.2.4.50';
const STORED_VALUES = [
  TAGS.PhotometricInterpretation,
  TAGS.BitsAllocated,
  TAGS.BitsStored,
  TAGS.HighBit,
  TAGS.PixelRepresentation,
  TAGS.WindowCenter,
  TAGS.WindowWidth,
  TAGS.RescaleIntercept,
  TAGS.RescaleSlope,
];

interface Request {
  source: StoredSource;
  /** As the file would leave with its identity. */
  attributes: DicomDataset;
  masks: Mask[];
  /** Of this export alone, so that its UIDs cannot be traced to ours. */
  secret: string;
  pseudonym: string;
  path: string;
}

/** Every frame is decoded and written anew, which also leaves behind a JPEG's comments and a video's sound. */
export async function deidentify(request: Request): Promise<Omit<DiscFile, 'body'>> {
  const file = await readSource(request.source);
  const image = openImage(file);
  const { dataset } = parseHeader(file);
  const { rows, columns, bitsAllocated, photometric } = image.layout;
  const isGrey = photometric.startsWith('MONOCHROME');
  // CT keeps its Hounsfield values. Anything else is written as the viewer shows it.
  const keepsValues = isGrey && bitsAllocated === 16;
  const isJpeg = !keepsValues && image.frameCount > 1;
  const shown = datasetOf({
    PhotometricInterpretation: ['CS', isGrey ? 'MONOCHROME2' : isJpeg ? 'YBR_FULL_422' : 'RGB'],
    ...(!isGrey && { PlanarConfiguration: ['US', 0] }),
    BitsAllocated: ['US', 8],
    BitsStored: ['US', 8],
    HighBit: ['US', 7],
    PixelRepresentation: ['US', 0],
  });
  const attributes: DicomDataset = {
    ...deidentified({ ...dataset, ...uidsOf(request.attributes) }, request.pseudonym, (uid) =>
      uidFrom(request.secret, uid),
    ),
    ...UTF_8,
    ...datasetOf({ SamplesPerPixel: ['US', isGrey ? 1 : 3], Rows: ['US', rows], Columns: ['US', columns] }),
    ...(keepsValues ? Object.fromEntries(STORED_VALUES.map((tag) => [tag, dataset[tag]])) : shown),
    ...(isJpeg && datasetOf({ LossyImageCompression: ['CS', '01'] })),
  };
  const [sopClassUid, sopInstanceUid] = [TAGS.SOPClassUID, TAGS.SOPInstanceUID].map(
    (tag) => attributes[tag]?.Value?.[0] as string,
  ) as [string, string];
  const transferSyntax = isJpeg ? JPEG_BASELINE : EXPLICIT_LITTLE_ENDIAN;

  await using output = await open(request.path, 'w');
  await output.appendFile(
    Buffer.concat([fileStart({ sopClassUid, sopInstanceUid, transferSyntax }), encodeDataset(attributes)]),
  );
  const pixelBytes = keepsValues ? 2 : isGrey ? 1 : 3;
  const frames = maskedFrames(image, pixelBytes, request.masks);
  await (isJpeg ? writeJpegs : writePlain)(output, frames, image, pixelBytes);
  return { attributes, transferSyntax };
}

const uidsOf = (attributes: DicomDataset): DicomDataset =>
  Object.fromEntries(
    [TAGS.StudyInstanceUID, TAGS.SeriesInstanceUID, TAGS.SOPInstanceUID].map((tag) => [tag, attributes[tag]]),
  );

type PixelBytes = 1 | 2 | 3;

async function* maskedFrames(image: DicomImage, pixelBytes: PixelBytes, masks: Mask[]): AsyncGenerator<Buffer> {
  const { frameCount, layout } = image;
  const frames = pixelBytes === 2 ? image.samples(0, frameCount) : image.bitmaps(0, frameCount);
  const colour = { raw: { width: layout.columns, height: layout.rows, channels: 3 } } as const;
  for await (const frame of frames) {
    // A grey video is decoded in colour.
    const pixels =
      'channels' in frame && frame.channels !== pixelBytes
        ? await sharp(frame.data, colour).toColourspace('b-w').raw().toBuffer()
        : Buffer.from(frame.data);
    blackOut(pixels, masks, layout.columns, pixelBytes);
    yield pixels;
  }
}

async function writePlain(
  output: FileHandle,
  frames: AsyncIterable<Buffer>,
  image: DicomImage,
  pixelBytes: PixelBytes,
): Promise<void> {
  const length = image.frameCount * image.layout.rows * image.layout.columns * pixelBytes;
  await output.appendFile(elementHead(TAGS.PixelData, pixelBytes === 2 ? 'OW' : 'OB', length + (length % 2), EXPLICIT));
  for await (const frame of frames) await output.appendFile(frame);
  await output.appendFile(Buffer.alloc(length % 2));
}

async function writeJpegs(
  output: FileHandle,
  frames: AsyncIterable<Buffer>,
  image: DicomImage,
  pixelBytes: PixelBytes,
): Promise<void> {
  const raw = { width: image.layout.columns, height: image.layout.rows, channels: pixelBytes };
  await output.appendFile(elementHead(TAGS.PixelData, 'OB', UNDEFINED_LENGTH, EXPLICIT));
  await output.appendFile(withHead(ITEM, '', Buffer.alloc(0)));
  const encode = (frame: Buffer): Promise<Buffer> =>
    sharp(frame, { raw })
      .toColourspace(pixelBytes === 1 ? 'b-w' : 'srgb')
      .jpeg({ quality: 95, optimiseCoding: false })
      .toBuffer();
  // The next frame is decoded while this one is encoded and the last is written.
  for await (const jpeg of Readable.from(frames, { highWaterMark: 1 }).map(encode, { concurrency: 2 }))
    await output.appendFile(withHead(ITEM, '', jpeg as Buffer));
  await output.appendFile(elementHead(SEQUENCE_END, '', 0, EXPLICIT));
}

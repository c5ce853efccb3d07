import { StudyFile } from '@chordae/domain/entities/files.ts';
import { invalidField, notFound } from '@chordae/domain/errors.ts';
import { datasetOf } from '@chordae/domain/images/dataset.ts';
import { encodingOf, EXPLICIT_LITTLE_ENDIAN, type Encoding } from '@chordae/domain/images/encodings.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { withBulkDataAt } from '../../adapters/dicom/bulk-data.ts';
import { decoder, resultOf } from '../images/decoder.ts';
import { refuseArchived, sourceOf } from '../images/originals.ts';
import { factsOf } from '../images/prepared.ts';
import { answerOutgoing, outgoingFiles } from '../downloads/outgoing-files.ts';
import { describeEach } from './headers.ts';
import { acceptable, answerParts, notAcceptable, type Acceptable } from './multipart.ts';
import { addressedFiles, addressOf, answerDatasets, originOf, type DicomWebCall } from './scope.ts';

const BYTES = 'application/octet-stream';

// DICOM PS3.18 table 8.7.3-5.
export const FRAME_TYPES: Partial<Record<Encoding, string>> = {
  rle: 'image/dicom-rle',
  jpeg: 'image/jpeg',
  jpegLossless: 'image/jpeg',
  jpegLs: 'image/jls',
  jpeg2000: 'image/jp2',
  highThroughputJpeg2000: 'image/jphc',
  jpegXl: 'image/jxl',
  recompressedJpeg: 'image/jxl',
};

function fits(wanted: Acceptable, type: string, transferSyntax: string | null): boolean {
  const types = ['*/*', type, type.replace(/\/.*/, '/*'), type.replace('/', '/x-')];
  return types.includes(wanted.type) && [undefined, '*', transferSyntax].includes(wanted.transferSyntax);
}

/** Files are never transcoded. */
export async function retrieveFiles(call: DicomWebCall): Promise<void> {
  const { store, ctx, platform, params } = call;
  const files = await addressedFiles(call);
  refuseArchived(files);
  const offers = acceptable(ctx).filter((wanted) => wanted.multipart || params.instance);
  const choices = files.map((file) => offers.find((wanted) => fits(wanted, 'application/dicom', file.transferSyntax)));
  if (choices.includes(undefined))
    throw notAcceptable('multipart/related; type="application/dicom"; transfer-syntax=*');
  for (const [row, ...others] of Map.groupBy(files, (file) => file.studyId).values()) {
    const eventDetail = `Original files by DICOMweb: ${1 + others.length}`;
    await store.audit({ eventType: 'EXPORT', eventDetail, about: { entity: StudyFile, row: row! } });
  }
  if (!choices[0]?.multipart) return answerOutgoing(platform, ctx, files[0]);
  const parts = (await outgoingFiles(platform, files)).map(({ transferSyntax, open }) => ({
    transferSyntax,
    read: async () => (await open()).body,
  }));
  await answerParts(ctx, 'application/dicom', parts);
}

export async function retrieveMetadata(call: DicomWebCall): Promise<void> {
  const files = await addressedFiles(call);
  answerDatasets(
    call,
    await describeEach(call.store, files, (file, header) => {
      const address = addressOf(
        originOf(call),
        file.studyId,
        file.studyInstanceUid,
        file.seriesInstanceUid,
        file.sopInstanceUid,
      );
      const pixelData = file.image?.rows ? { [TAGS.PixelData]: { vr: 'OW', BulkDataURI: TAGS.PixelData } } : {};
      const syntax = datasetOf({ AvailableTransferSyntaxUID: ['UI', file.transferSyntax] });
      return withBulkDataAt({ ...header, ...syntax, ...pixelData }, `${address}/bulk`);
    }),
  );
}

export async function retrieveFrames(call: DicomWebCall): Promise<void> {
  const [file] = await addressedFiles(call);
  const { frameCount } = factsOf(file);
  const numbers = (call.params.frames ?? '').split(',').map(Number);
  if (!numbers.every((number) => Number.isInteger(number) && number > 0) || new Set(numbers).size < numbers.length) {
    throw invalidField('frames', 'List each frame once, by its number from 1, with commas between.');
  }
  if (Math.max(...numbers) > frameCount) throw notFound(`Frame ${Math.max(...numbers)} of ${frameCount}`);

  const stored = file.transferSyntax ?? '';
  const encoding = encodingOf(stored)!;
  const form = acceptable(call.ctx)
    .map((wanted) => frameForm(wanted, FRAME_TYPES[encoding], stored))
    .find(Boolean);
  if (!form) throw notAcceptable(`multipart/related; type="${BYTES}"`);
  const decompress = encoding !== 'native' && form.transferSyntax === EXPLICIT_LITTLE_ENDIAN;
  const source = await sourceOf(call.platform, file);
  const parts = numbers.map((number) => ({
    transferSyntax: form.transferSyntax,
    read: async () => [resultOf(await decoder.run('frameData', { source, frame: number - 1, decompress }))],
  }));
  await answerParts(call.ctx, form.type, parts);
}

function frameForm(
  wanted: Acceptable,
  compressedType: string | undefined,
  stored: string,
): { type: string; transferSyntax: string } | undefined {
  if (!wanted.multipart) return undefined;
  const asksForStored = wanted.type === BYTES && wanted.transferSyntax && fits(wanted, BYTES, stored);
  if (compressedType && (asksForStored || fits(wanted, compressedType, stored)))
    return { type: compressedType, transferSyntax: stored };
  return fits(wanted, BYTES, EXPLICIT_LITTLE_ENDIAN)
    ? { type: BYTES, transferSyntax: EXPLICIT_LITTLE_ENDIAN }
    : undefined;
}

export async function retrieveBulkData(call: DicomWebCall): Promise<void> {
  const [file] = await addressedFiles(call);
  const path = call.params.path?.toUpperCase() ?? '';
  const isPixelData = path === TAGS.PixelData;
  if (isPixelData) factsOf(file);
  const value = await decoder.run('bulkData', { source: await sourceOf(call.platform, file), path });
  if (!value) throw notFound('Bulk data');
  const isCompressed = isPixelData && encodingOf(file.transferSyntax ?? '') !== 'native';
  const transferSyntax = (isCompressed && file.transferSyntax) || EXPLICIT_LITTLE_ENDIAN;
  await answerParts(call.ctx, BYTES, [{ transferSyntax, read: async () => [value] }]);
}

import { parseDate } from '@chordae/domain/arrivals/dicom-time.ts';
import { StudyFile } from '@chordae/domain/entities/files.ts';
import { conflict } from '@chordae/domain/errors.ts';
import { inAcquisitionOrder } from '@chordae/domain/images/acquisition-order.ts';
import { textOf, type DicomDataset } from '@chordae/domain/images/dataset.ts';
import { TAGS, type Keyword } from '@chordae/domain/images/tags.ts';
import type { Context } from 'koa';
import { Readable } from 'node:stream';
import { rewriteFile } from '../../adapters/dicom/rewrite.ts';
import type { Original } from '../../adapters/orthanc/originals.ts';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { attributesOf } from '../dicom-web/headers.ts';
import { refuseArchived, streamOriginal } from '../images/originals.ts';
import type { FileRow } from '../images/prepared.ts';

export interface OutgoingFile {
  /** As the file will have them, without bulk data. */
  attributes: DicomDataset;
  transferSyntax: string;
  open: () => Promise<Original>;
}

/** Issuer, other ids and names, birth name, address, mother's name and telephone: they went with the old id. */
const OF_THE_OLD_ID = [
  '00100021',
  '00100024',
  '00101000',
  '00101001',
  '00101002',
  '00101005',
  '00101040',
  '00101060',
  '00102154',
];

function correctionsTo(own: DicomDataset, recorded: DicomDataset): DicomDataset {
  const differs = (keyword: Keyword, read = (value: string | null): string | null => value): boolean =>
    read(textOf(own, keyword)) !== read(textOf(recorded, keyword));
  const take = (...keywords: Keyword[]): DicomDataset =>
    Object.fromEntries(keywords.map((keyword) => [TAGS[keyword], recorded[TAGS[keyword]]]));
  const plain: Keyword[] = ['AccessionNumber', 'StudyInstanceUID', 'SeriesInstanceUID', 'SOPInstanceUID'];
  const hasLocalDate = textOf(own, 'StudyDate') && !textOf(own, 'TimezoneOffsetFromUTC');
  return {
    ...take(...plain.filter((keyword) => differs(keyword))),
    ...(own[TAGS.PatientName] !== recorded[TAGS.PatientName] && take('PatientName')),
    ...(differs('PatientID') && {
      ...take('PatientID'),
      ...Object.fromEntries(OF_THE_OLD_ID.map((tag) => [tag, undefined])),
    }),
    ...(differs('PatientBirthDate', parseDate) && { ...take('PatientBirthDate'), [TAGS.PatientAge]: undefined }),
    ...(differs('PatientSex', (sex) => /^[MFO]$/.exec(sex?.toUpperCase() ?? '')?.[0] ?? null) && take('PatientSex')),
    ...(hasLocalDate && differs('StudyDate', parseDate) && take('StudyDate', 'StudyTime')),
  };
}

/**
 * How every DICOM file leaves: with the identity that our records now give it, or byte for byte where that is its own.
 * The caller may read the files, and audits their export.
 */
export async function outgoingFiles(platform: Platform, files: FileRow[]): Promise<OutgoingFile[]> {
  refuseArchived(files);
  return (await attributesOf(platform.system, files)).map(({ own, recorded }, index) => {
    const file = files[index]!;
    const corrections = correctionsTo(own, recorded);
    const names = {
      sopClassUid: file.sopClassUid!,
      sopInstanceUid: file.sopInstanceUid!,
      transferSyntax: file.transferSyntax!,
    };
    return {
      attributes: { ...own, ...corrections },
      transferSyntax: names.transferSyntax,
      async open() {
        const original = await streamOriginal(platform, file);
        return Object.keys(corrections).length > 0 ? rewriteFile(original, names, corrections) : original;
      },
    };
  });
}

export async function dicomFilesOf(store: Store, studyId: string): Promise<FileRow[]> {
  const where = { studyId, sopInstanceUid: { $ne: null } };
  const files = inAcquisitionOrder(await store.list(StudyFile, { where, orderBy: { id: 'asc' } }));
  if (files.length === 0) throw conflict('NO_IMAGES', 'This study has no DICOM files.');
  return files;
}

export async function answerOutgoing(platform: Platform, ctx: Context, file: FileRow): Promise<void> {
  const { body, length } = await (await outgoingFiles(platform, [file]))[0]!.open();
  ctx.type = 'application/dicom';
  ctx.body = Readable.from(body);
  ctx.length = length;
}

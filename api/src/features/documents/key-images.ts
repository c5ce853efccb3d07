import { StudyFile } from '@chordae/domain/entities/files.ts';
import { isRefusal } from '@chordae/domain/errors.ts';
import type { ReportDocument } from '@chordae/domain/reports/document.ts';
import sharp from 'sharp';
import type { Platform } from '../../platform/feature.ts';
import { factsOf, readExactFrame } from '../images/prepared.ts';

/** Enough to zoom into on a screen, and small enough for an HL7 message. */
const WIDEST = 900;

async function keyImage(platform: Platform, studyId: string, id: string, frame: number): Promise<Buffer | undefined> {
  const file = await platform.system.find(StudyFile, { id, studyId });
  if (!file) return undefined;
  try {
    const { rows, columns, pixelAspect } = factsOf(file);
    const width = Math.min(columns, WIDEST);
    return await sharp(await readExactFrame(platform, file, frame))
      .resize(width, Math.ceil((width * rows * pixelAspect) / columns), { fit: 'fill' })
      .toColourspace('srgb')
      .jpeg({ quality: 88 })
      .toBuffer();
  } catch (error) {
    // An image that can never be shown must not hold the report back. Any other failure is worth another try.
    if (isRefusal(error)) return undefined;
    throw error;
  }
}

export function keyImagesOf(platform: Platform, { study, keyImages }: ReportDocument): Promise<(Buffer | undefined)[]> {
  return Promise.all(keyImages.map(({ studyFileId, frame }) => keyImage(platform, study.id, studyFileId, frame)));
}

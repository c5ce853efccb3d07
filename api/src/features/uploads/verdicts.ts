import type { FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import type { UploadLine } from '@chordae/domain/uploads.ts';
import { DISC_INDEX, NOT_DICOM } from '../../adapters/dicom/parse.ts';

const MISSING = 'Missing required DICOM tags';

export const isZip = (start: Buffer): boolean => /^504b(0304|0506)/.test(start.toString('hex', 0, 4));

/** A disc holds more than images, so what is not DICOM is passed over rather than refused. */
export function verdictOnUnreadable(cause: string): Pick<UploadLine, 'message'> & { outcome: 'SKIPPED' | 'REFUSED' } {
  if (cause === NOT_DICOM) return { outcome: 'SKIPPED', message: 'Invalid or non-DICOM file selected for upload' };
  if (cause === DISC_INDEX) return { outcome: 'SKIPPED', message: cause };
  const [, tag] = /^It has no (\w+UID)\.$/.exec(cause) ?? [];
  return { outcome: 'REFUSED', message: tag ? `${MISSING}: ${tag}` : `Failed to parse DICOM file. ${cause}` };
}

/** A file with no patient id is not refused: it waits in reconciliation, where a person says whose it is. */
export function missingTags({ patient, file }: FileHeader): string | undefined {
  const missing = [patient.patientId && !patient.name && 'PatientName', !file.modality && 'Modality'].filter(Boolean);
  return missing.length > 0 ? `${MISSING}: ${missing.join(', ')}` : undefined;
}

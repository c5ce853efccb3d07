import { TOO_LARGE, UPLOAD_LIMITS, type Preview, type UploadLine } from '@chordae/domain/uploads.ts';
import { explain } from '@chordae/ui/client/api.ts';
import { previewOf, type Connection } from './send.ts';

export interface Chosen {
  file: File;
  name: string;
  preview: Exclude<Preview, { kind: 'UNUSABLE' }>;
}

/** The files of one study as sent for one person, or one zip. */
export interface Batch {
  id: string;
  preview: Chosen['preview'];
  files: Chosen[];
}

/** With its folders, since discs reuse names. */
function nameOf(file: File & { relativePath?: string }): string {
  const name = (file.relativePath ?? (file.webkitRelativePath || file.name)).replace(/^\.?\//, '');
  return name.slice(-900);
}

/** The file as it can be uploaded, or the line that says why it will not be. */
export async function examine(connection: Connection, file: File): Promise<Chosen | UploadLine> {
  const name = nameOf(file);
  if (file.size === 0) return { name, outcome: 'SKIPPED', message: 'The file is empty.' };
  if (file.size > UPLOAD_LIMITS.fileBytes) return { name, outcome: 'REFUSED', message: TOO_LARGE };
  try {
    const preview = await previewOf(connection, file);
    if (preview.kind === 'UNUSABLE') return { name, outcome: preview.outcome, message: preview.message };
    return { file, preview, name: preview.kind === 'DICOM' && !file.name.includes('.') ? `${name}.dcm` : name };
  } catch (error) {
    return { name, outcome: 'REFUSED', message: explain(error) };
  }
}

/** Copies are told by their size and first bytes, which hold the SOP Instance UID. Two that differ under one UID both go, and the server holds one. */
export function sortOut(examined: (Chosen | UploadLine)[]): { batches: Batch[]; lines: UploadLine[] } {
  const lines = examined.filter((each) => 'outcome' in each);
  const firsts = new Map<string, Chosen>();
  for (const chosen of examined.filter((each) => 'file' in each)) {
    const key = `${chosen.preview.digest} ${chosen.file.size}`;
    const first = firsts.get(key);
    if (first)
      lines.push({ name: chosen.name, outcome: 'DUPLICATE', message: `It is the same file as ${first.name}.` });
    else firsts.set(key, chosen);
  }
  const groups = Map.groupBy(firsts.values(), ({ preview, file }) =>
    preview.kind === 'ZIP'
      ? `${preview.digest} ${file.size}`
      : JSON.stringify([preview.studyInstanceUid, preview.patient.patientId, preview.patient.name?.name.toUpperCase()]),
  );
  return { lines, batches: [...groups].map(([id, files]) => ({ id, files, preview: files[0]!.preview })) };
}

/** With a mismatch, nothing is uploaded until the person has ticked what they mean. */
export function mismatchIn(batches: Batch[]): string | undefined {
  const studies = batches.flatMap(({ preview }) => (preview.kind === 'DICOM' ? [preview] : []));
  if (new Set(studies.map(({ patient }) => patient.name?.name.toUpperCase())).size > 1)
    return 'Patient Name mismatch across files.';
  return new Set(studies.map((study) => study.studyInstanceUid)).size > 1
    ? 'Study Instance UID mismatch across files.'
    : undefined;
}

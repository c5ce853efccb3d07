import { readFileHeader, type FileHeader } from '@chordae/domain/arrivals/file-header.ts';
import type { DicomDataset } from '@chordae/domain/images/dataset.ts';
import { problemInHeader } from '@chordae/domain/images/encodings.ts';
import { readImageFacts, type ImageFacts } from '@chordae/domain/images/image-facts.ts';
import { createHash, hash, type Hash } from 'node:crypto';
import { withoutBulkData } from '../../adapters/dicom/bulk-data.ts';
import { readSource, type FileSource } from '../../adapters/dicom/file-source.ts';
import { HEADER_TOO_LARGE, parseHeader, pixelBytesOf } from '../../adapters/dicom/parse.ts';

/** All that arrival needs of a file, from one reading of it. */
export interface InspectedFile {
  header: FileHeader;
  image: ImageFacts;
  problem: string | null;
  transferSyntax: string;
  attributes: DicomDataset;
  fingerprint: string;
  /** The same for a file that is sent again with only its identity corrected. */
  contentHash: string;
  /** Of the whole file, for one that has yet to be stored. */
  md5: string | null;
}

export type Inspection = InspectedFile | { unreadable: string };

const MAX_HEADER_CHARACTERS = 4_000_000;
/** The groups of the visit and the patient, and private ones. */
const OF_IDENTITY = /^(0008|0010|...[13579BDF])/;
const AFTER_SERIES_UID = '0020000F';

export async function inspect(source: FileSource): Promise<Inspection> {
  const file = await readSource(source);
  try {
    const { dataset, transferSyntax, pixelData } = parseHeader(file);
    const attributes = withoutBulkData(dataset);
    if (JSON.stringify(attributes).length > MAX_HEADER_CHARACTERS) throw new Error(HEADER_TOO_LARGE);
    const pixelHash = digest(createHash('sha256'), pixelBytesOf(pixelData));
    const content = Object.entries(dataset).filter(([tag]) => !OF_IDENTITY.test(tag));
    return {
      header: readFileHeader(dataset),
      image: readImageFacts(dataset),
      problem: problemInHeader(dataset, transferSyntax),
      transferSyntax,
      attributes,
      fingerprint: hash('sha256', JSON.stringify(dataset) + pixelHash),
      contentHash: pixelData ? pixelHash : hash('sha256', JSON.stringify(content)),
      md5: 'path' in source ? digest(createHash('md5'), [file]) : null,
    };
  } catch (error) {
    return { unreadable: (error as Error).message.slice(0, 255) };
  } finally {
    // Frees it now. A thread that then idles would keep it until its next file.
    (file.buffer as ArrayBuffer).transfer(0);
  }
}

/** Of a file's first bytes. Nothing after its UIDs is read. */
export async function readIdentity(start: Uint8Array): Promise<FileHeader | { unreadable: string }> {
  try {
    return readFileHeader(parseHeader(start, AFTER_SERIES_UID).dataset);
  } catch (error) {
    return { unreadable: (error as Error).message.slice(0, 255) };
  }
}

/** Loads this module and its dictionary before the first file needs them. */
export async function warmUp(): Promise<void> {}

function digest(running: Hash, buffers: Buffer[]): string {
  const step = 1 << 30;
  for (const buffer of buffers) {
    for (let at = 0; at < buffer.length; at += step) running.update(buffer.subarray(at, at + step));
  }
  return running.digest('hex');
}

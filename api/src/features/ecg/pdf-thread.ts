import { numberOf } from '@chordae/domain/images/dataset.ts';
import { TAGS } from '@chordae/domain/images/tags.ts';
import { readSource, type FileSource } from '../../adapters/dicom/file-source.ts';
import { parseHeader } from '../../adapters/dicom/parse.ts';

export async function encapsulatedIn(source: FileSource): Promise<Uint8Array> {
  const { dataset } = parseHeader(await readSource(source));
  const padded = Buffer.from(dataset[TAGS.EncapsulatedDocument]?.InlineBinary ?? '', 'base64');
  // DICOM pads a value to an even length, and only newer files state the true one.
  return padded.subarray(0, numberOf(dataset, 'EncapsulatedDocumentLength') ?? (padded.at(-1) === 0 ? -1 : undefined));
}

import { once } from 'node:events';
import { Readable, type PassThrough } from 'node:stream';
import { ZipFile } from 'yazl';
import { writeDicomdir, type IndexedFile } from '../../adapters/dicom/dicomdir.ts';
import type { Original } from '../../adapters/orthanc/originals.ts';

export type DiscFile = Omit<IndexedFile, 'path'> & Pick<Original, 'body'>;

/** A zip laid out as a disc, made one file at a time as it is read. Images are compressed already, so it is not. */
export function discZip(files: AsyncIterable<DiscFile>): Readable {
  const zip = new ZipFile();
  const output = zip.outputStream as PassThrough;
  const closed = new AbortController();
  output.once('close', () => closed.abort());

  async function fill(): Promise<void> {
    const index: IndexedFile[] = [];
    for await (const { body, ...file } of files) {
      const path = `DICOM/IM${String(index.length + 1).padStart(6, '0')}`;
      const content = Readable.from(body, { objectMode: false, signal: closed.signal });
      zip.addReadStream(content, path, { compress: false });
      await once(content, 'end');
      index.push({ ...file, path });
    }
    zip.addBuffer(writeDicomdir(index), 'DICOMDIR');
    zip.end();
  }
  fill().catch((error: Error) => output.destroy(error));
  return output;
}

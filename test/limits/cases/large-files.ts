import { diskSpace } from '@chordae/api/platform/disk.ts';
import { makeEdf } from '@chordae/phantom/ecg/edf.ts';
import { mkdtempDisposable, truncate, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { newIdentity, stills } from '../../support/files.ts';
import { imageFile } from '../../support/pictures.ts';
import { storescu, storescuPaths, stow } from '../../support/send-dicom.ts';
import { filesIn, startS3Server } from '../../support/stand-ins/s3-server.ts';
import { ENTITY, fromCart, postBytes, withSettings, wordsOf, type Limits } from '../limit.ts';

/** The start of a file of that many bytes, whose pixels are all the rest. */
function startOfClip(bytes: number): Buffer {
  const grey = { SamplesPerPixel: 1, PhotometricInterpretation: 'MONOCHROME2', Rows: 1000, Columns: 1000 };
  const tags = { ...grey, ...newIdentity(), NumberOfFrames: Math.floor(bytes / 1e6) - 1 };
  const start = imageFile(tags, [Buffer.alloc(2)]).subarray(0, -2);
  start.writeUInt32LE(bytes - start.length, start.length - 4);
  return start;
}

/** Of a recording with the phantom's three leads. */
const [EDF_HEADER_BYTES, EDF_SECOND_BYTES, EDF_SECONDS_AT] = [1280, 3 * 2 * 1000 + 64, 236];

export const limits: Limits = (clinic) => ({
  'A file by STOW-RS': {
    at(bytes) {
      const path = `/dicom-web/studies?siteId=${clinic().site.id}`;
      return postBytes(clinic().admin, path, bytes, { 'Content-Type': 'application/dicom' }, startOfClip(bytes));
    },
    large: 300e6,
    past: 4 * 2 ** 30 + 2,
    says: /^409 .*4 GB/,
    slow: true,
  },
  'A file by C-STORE, here or at a gateway': {
    async at(bytes) {
      await using folder = await mkdtempDisposable(join(tmpdir(), 'chordae-large-'));
      const path = join(folder.path, 'clip.dcm');
      await writeFile(path, startOfClip(bytes));
      await truncate(path, bytes);
      return await fromCart(clinic(), (title) => storescuPaths(clinic().installation, title, [path]));
    },
    large: 300e6,
    past: 2 ** 31 + 1000,
    says: /limit of 2 GB/,
    slow: true,
  },
  'Free disk space for new images': {
    // The disk is the machine's, so the reserve is moved and not the free space.
    async at(timesTheFreeSpace) {
      const { freeBytes } = await diskSpace(tmpdir());
      const DISK_RESERVE_MB = String(Math.round((timesTheFreeSpace * freeBytes) / 1e6));
      return withSettings({ DISK_RESERVE_MB }, async ({ installation, admin, site }) => {
        const sent = await storescu(installation, site.aETitle, stills(1, newIdentity())).then(
          () => 'taken',
          () => 'refused',
        );
        return `${sent} ${wordsOf(await stow(admin, site.id, stills(1, newIdentity())))}`;
      });
    },
    large: 0.8,
    passes: /^taken 200/,
    past: 1.2,
    says: /^refused 507/,
    slow: true,
  },
  'A file kept in a bucket': {
    async at(bytes) {
      const seconds = Math.ceil(bytes / EDF_SECOND_BYTES);
      const start = makeEdf({ seconds: 1, samplesPerSecond: 1000 });
      start.write(String(seconds).padEnd(8), EDF_SECONDS_AT);
      const s3 = await startS3Server();
      return withSettings(filesIn(s3), ({ admin, site }) => {
        const path = `${ENTITY}/SiteEntity/${site.id}/recordings?fileName=a`;
        return postBytes(admin, path, EDF_HEADER_BYTES + seconds * EDF_SECOND_BYTES, {}, start);
      }).finally(s3.close);
    },
    large: 1e9,
    past: 5e9 + 1,
    says: /^413 .*5000 MB/,
    slow: true,
  },
});

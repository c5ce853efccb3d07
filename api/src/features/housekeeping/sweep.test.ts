import { expect } from 'chai';
import { existsSync, mkdirSync, mkdtempDisposableSync, utimesSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DiskStore } from '../../adapters/file-store/disk-store.ts';
import { preparedKey } from '../images/prepared-folder.ts';
import { sweepFolder, trimCopies } from './sweep.ts';

describe('the daily sweep', () => {
  it('deletes abandoned uploads and copies after a day and prepared frames after 90, and nothing else', async () => {
    using data = mkdtempDisposableSync(join(tmpdir(), 'chordae-sweep-'));
    const folders = [
      join(data.path, 'uploads/left'),
      join(data.path, 'unfinished/left'),
      join(data.path, 'copies/documents/ab/abc123'),
      join(data.path, 'copies', preparedKey('abc123')),
      join(data.path, preparedKey('abc123')),
      join(data.path, 'documents/ab/abc123'),
      join(data.path, 'orthanc/ab/cd/file'),
    ];
    for (const folder of folders) mkdirSync(folder, { recursive: true });
    const leftAfter = async (days: number) => {
      await sweepFolder(data.path, Date.now() + days * 86_400_000);
      return folders.map((folder) => existsSync(folder));
    };
    expect(await leftAfter(0.5)).to.eql([true, true, true, true, true, true, true]);
    expect(await leftAfter(89)).to.eql([false, false, false, false, true, true, true]);
    expect(await leftAfter(91)).to.eql([false, false, false, false, false, true, true]);
  });

  it('trims the oldest copies to the limit, but none of the last ten minutes and no original', async () => {
    using data = mkdtempDisposableSync(join(tmpdir(), 'chordae-sweep-'));
    const minutesOld = { 'copies/a/new': 1, 'copies/a/older': 20, 'copies/b/oldest': 30, 'documents/a/original': 40 };
    for (const [key, minutes] of Object.entries(minutesOld)) {
      await new DiskStore(data.path).write(key, 'ten bytes.');
      utimesSync(join(data.path, key), 0, Date.now() / 1000 - minutes * 60);
    }
    const leftUnder = async (bytes: number) => {
      await trimCopies(data.path, bytes);
      return Object.keys(minutesOld).map((key) => existsSync(join(data.path, key)));
    };
    expect(await leftUnder(30)).to.eql([true, true, true, true]);
    expect(await leftUnder(29)).to.eql([true, true, false, true]);
    expect(await leftUnder(0)).to.eql([true, false, false, true]);
  });
});

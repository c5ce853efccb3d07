import { expect } from 'chai';
import { existsSync, mkdirSync, mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { preparedKey } from '../images/prepared-folder.ts';
import { sweepFolder } from './sweep.ts';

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
});

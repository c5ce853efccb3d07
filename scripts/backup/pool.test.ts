import { expect } from 'chai';
import * as fc from 'fast-check';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Pool } from './pool.ts';

describe("a backup's lists", () => {
  let pool: Pool;
  before(() => (pool = new Pool(mkdtempSync(join(tmpdir(), 'chordae-pool-')))));
  after(() => rmSync(pool.files.folder, { recursive: true }));

  it('come back as they were, whatever their text', async () => {
    const row = fc.array(fc.option(fc.string({ unit: 'binary' })));
    const property = fc.asyncProperty(fc.array(row), async (rows) => {
      expect(await Array.fromAsync(pool.readList(await pool.putList(rows)))).to.eql(rows);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('share all but a chunk or two with a list that has one row less', async () => {
    const rows = Array.from({ length: 5000 }, (_, index) => [String(index), 'x'.repeat(1000)]);
    const before = await pool.putList(rows);
    const after = await pool.putList(rows.toSpliced(100, 1));
    expect(before.length).to.be.above(10);
    expect(after.filter((name) => !before.includes(name)).length).to.be.within(1, 2);
  });
});

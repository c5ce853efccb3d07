import { expect } from 'chai';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { inRoot } from '../../scripts/paths.ts';
import type { Trial } from './reader-process.ts';
import { FIRST_CASE } from './target.ts';

const HANG_MS = 60_000;
const MOST_FAULTS = 10;
const KEPT = inRoot('test-results/fuzz');

/** Runs cases until the last, or until one ends the process. That one's input is kept. */
async function tryFrom(name: string, from: number, counts: Record<string, number>) {
  const inputPath = join(KEPT, `${name}-${process.pid}`);
  const args = ['--max-old-space-size=512', join(import.meta.dirname, 'reader-process.ts'), name, inputPath, `${from}`];
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'ignore', 'pipe', 'pipe'] });
  const [complaint, closed] = [text(child.stderr!), once(child, 'close')];
  const watchdog = setTimeout(() => child.kill('SIGKILL'), HANG_MS);
  let last: Trial | undefined;
  for await (const line of createInterface(child.stdio[3] as Readable)) {
    last = JSON.parse(line) as Trial;
    counts[last.outcome] = (counts[last.outcome] ?? 0) + 1;
    watchdog.refresh();
  }
  const [code, signal] = await closed;
  clearTimeout(watchdog);
  if (code === 0) return rmSync(inputPath, { force: true });
  if (last?.outcome !== 'begun') throw new Error((await complaint).slice(-2000));
  const kept = join(KEPT, `${name}-case-${last.number}`);
  renameSync(inputPath, kept);
  return {
    number: last.number,
    words: `${kept}: ${signal ?? ''} ${/^Error: [^]{0,600}/m.exec(await complaint)?.[0] ?? (await complaint).slice(-600)}`,
  };
}

describe('damaged input', () => {
  for (const name of readdirSync(join(import.meta.dirname, 'targets')).map((file) => basename(file, '.ts'))) {
    it(`is read, or refused in words, as ${name}`, async () => {
      mkdirSync(KEPT, { recursive: true });
      const [counts, faults]: [Record<string, number>, string[]] = [{}, []];
      for (let from = FIRST_CASE; faults.length < MOST_FAULTS;) {
        const fault = await tryFrom(name, from, counts);
        if (!fault) break;
        faults.push(fault.words);
        from = fault.number + 1;
      }
      if (process.env.FUZZ_EFFORT) console.log(`      ${name}: ${counts.read} read, ${counts.refused} refused`);
      expect(faults.length, faults.join('\n\n')).to.equal(0);
      expect(counts, 'The damage must be neither always harmless nor always fatal').to.include.keys('read', 'refused');
    }).timeout(0);
  }
});

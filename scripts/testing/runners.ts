import { existsSync, mkdtempDisposableSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inRoot } from '../paths.ts';
import { npmProgram, run, type CommandLine } from '../programs.ts';
import type { Tally } from './tally.ts';

/** The part of Playwright's JSON report that we read. Our Mocha reporter writes the same. */
interface Counts {
  stats: { expected: number; unexpected: number; skipped: number };
}

/** Tests run our commands many times, and each would strip the types from the same files again. */
const COMPILE_CACHE = { NODE_COMPILE_CACHE: inRoot('.cache/compiled') };

async function runAndCount(command: CommandLine, env?: NodeJS.ProcessEnv): Promise<Tally> {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'chordae-counts-'));
  const file = join(folder.path, 'counts.json');
  const exitCode = await run(command, { ...COMPILE_CACHE, ...env, TEST_COUNTS_FILE: file });
  if (!existsSync(file)) return { passed: 0, failed: 1, skipped: 0 };
  const { stats }: Counts = JSON.parse(readFileSync(file, 'utf8'));
  // A runner that fails outside any test still counts as a failure.
  const failed = Math.max(stats.unexpected, exitCode === 0 ? 0 : 1);
  return { passed: stats.expected, failed, skipped: stats.skipped };
}

export function runMocha(files: string[], options: string[], env?: NodeJS.ProcessEnv): Promise<Tally> {
  return runAndCount(
    [npmProgram('mocha'), '--reporter=./scripts/testing/mocha-reporter.ts', ...options, ...files],
    env,
  );
}

export function runPlaywright(files: string[], options: string[], env?: NodeJS.ProcessEnv): Promise<Tally> {
  const patterns = files.map((file) => file.replaceAll(/[.*+?^${}()|[\]\\]/g, '\\$&'));
  return runAndCount([npmProgram('playwright'), 'test', ...options, ...patterns], env);
}

import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Outcome } from '../backup/progress.ts';
import { Failure } from '../failure.ts';
import { refuseUnfinishedRestore } from '../installation/restore-mark.ts';
import { readSettings, type Settings } from '../installation/settings.ts';
import { standardFolder } from '../paths.ts';
import { setUp } from '../setup/set-up.ts';

const { env } = process;

/** The work is imported late, since it needs the npm packages. */
async function perform(work: (settings: Settings) => Promise<Outcome>): Promise<number> {
  const settings = readSettings(env, standardFolder('data'));
  await setUp({ programs: 'product' });
  process.umask(0o077);
  const { SettingsError } = await import('../../api/src/platform/config.ts');
  const { lines, problems } = await work(settings).catch((error: Error) => {
    const isForOperator = error instanceof SettingsError || 'code' in error;
    throw isForOperator ? new Failure(error.message || String((error as NodeJS.ErrnoException).code)) : error;
  });
  for (const line of lines) console.log(line);
  for (const problem of problems) console.error(problem);
  console.log(problems.length === 0 ? 'No problems.' : `Problems: ${problems.length}.`);
  return problems.length === 0 ? 0 : 1;
}

function readArguments(args: string[], usage: string, counts: number[]): { path?: string; keep: number } {
  const { values, positionals } = parseArgs({ args, strict: false, options: { keep: { type: 'string' } } });
  const { keep = '30', ...others } = values;
  const isValid =
    counts.includes(positionals.length) && Object.keys(others).length === 0 && /^[1-9]\d*$/.test(`${keep}`);
  if (!isValid) throw new Failure(`Use it as: ${usage}`);
  return { path: positionals[0] && resolve(env.INIT_CWD ?? '', positionals[0]), keep: Number(keep) };
}

async function reachInstallation(settings: Settings): Promise<import('../backup/reach.ts').Reached> {
  refuseUnfinishedRestore(settings.dataDir);
  return (await import('../backup/reach.ts')).reachExisting(settings, env);
}

export function backup(args: string[]): Promise<number> {
  const { path, keep } = readArguments(args, 'backup <folder> [--keep=<number of backups>]', [1]);
  return perform(async (settings) => {
    await using reached = await reachInstallation(settings);
    return await (await import('../backup/back-up.ts')).backUp(reached, path!, keep);
  });
}

export function restore(args: string[]): Promise<number> {
  const { path } = readArguments(args, 'restore <folder of backups, or one backup in it>', [1]);
  return perform(async (settings) => (await import('../backup/restore.ts')).restore(path!, settings, env));
}

export function verify(args: string[]): Promise<number> {
  const { path } = readArguments(args, 'verify [folder of backups, or one backup in it]', [0, 1]);
  return perform(async (settings) => {
    const { verifyBackup, verifyInstallation } = await import('../backup/verify.ts');
    if (path) return verifyBackup(path);
    await using reached = await reachInstallation(settings);
    return await verifyInstallation(reached);
  });
}

export function audit(args: string[]): Promise<number> {
  return perform(async (settings) => {
    await using reached = await reachInstallation(settings);
    return await (await import('../backup/trail.ts')).checkTrail(reached, args.join(' '));
  });
}

export function replaceKey(args: string[]): Promise<number> {
  return perform(async (settings) => {
    await using reached = await reachInstallation(settings);
    return await (await import('../backup/replace-key.ts')).replaceKey(reached, args.includes('--confirm'));
  });
}

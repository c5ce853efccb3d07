import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { spawnTied } from '../../scripts/programs.ts';

export function childrenOf(pid: number): number[] {
  return readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);
}

export function commandOf(pid: number) {
  return readFileSync(`/proc/${pid}/cmdline`, 'utf8').replaceAll('\0', ' ');
}

/** A zombie has died, and only waits to be collected. */
export function isRunning(pid: number) {
  try {
    return !/^State:\s+Z/m.test(readFileSync(`/proc/${pid}/status`, 'utf8'));
  } catch {
    return false;
  }
}

/** What `npm start` runs, in a process group of its own as a terminal would give it. */
export function launch(settings: NodeJS.ProcessEnv, command = 'start') {
  const env = { ...process.env, ADMIN_EMAIL: undefined, ADMIN_PASSWORD: undefined, ...settings };
  const child = spawnTied([process.execPath, 'scripts/run.js', command], { env, detached: true });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text));
  return {
    pid: child.pid!,
    output: () => output,
    exitCode: once(child, 'close').then(([code]) => code),
    kill: () => child.kill('SIGKILL'),
  };
}

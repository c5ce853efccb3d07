import { once } from 'node:events';
import { spawnTied } from '../../scripts/programs.ts';

/** Runs one of the launcher's commands as npm would. */
export async function command(args: string[], settings: NodeJS.ProcessEnv = {}) {
  const child = spawnTied([process.execPath, 'scripts/run.js', ...args], { env: { ...process.env, ...settings } });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream?.on('data', (text) => (output += text));
  const [exitCode] = await once(child, 'close');
  return { exitCode, output };
}

/** Answers what it printed, and throws that if it fails. */
export async function succeed(args: string[], settings?: NodeJS.ProcessEnv) {
  const { exitCode, output } = await command(args, settings);
  if (exitCode !== 0) throw new Error(`${args.join(' ')} ended with ${exitCode}:\n${output}`);
  return output;
}

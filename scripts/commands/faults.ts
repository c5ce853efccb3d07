import { run, type CommandLine } from '../programs.ts';
import { setUp } from '../setup/set-up.ts';

/** Lets any user mount the small disk that the run fills, unseen by the rest of the machine. */
export const WITH_OWN_MOUNTS: CommandLine = ['unshare', '--map-root-user', '--mount'];

export async function faults(args: string[]): Promise<number> {
  await setUp({ programs: 'tests' });
  return run([...WITH_OWN_MOUNTS, 'node', 'test/faults/main.ts', ...args]);
}

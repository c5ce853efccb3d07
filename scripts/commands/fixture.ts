import { run } from '../programs.ts';
import { setUp } from '../setup/set-up.ts';

export async function fixture(): Promise<number> {
  await setUp({ programs: 'tests' });
  return run(['node', 'test/releases/make.ts']);
}

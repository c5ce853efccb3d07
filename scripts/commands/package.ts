import { inRoot } from '../paths.ts';
import { compile } from '../setup/compile.ts';
import { setUp } from '../setup/set-up.ts';

/** Fills `dist/`, which is all that the package and the image hold. */
export async function buildPackage(): Promise<number> {
  await setUp({ build: true });
  compile(inRoot('dist'));
  return 0;
}

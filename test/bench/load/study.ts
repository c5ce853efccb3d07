import { makeStudy } from '@chordae/phantom/study.ts';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unique } from '../../support/clinic.ts';

export const LOOPS = 12;

/** Loops of 60 frames at 800x600, about 5.5 MB each, and the cart's measurements. */
export const newStudy = (benchClips: number, id = unique()) =>
  makeStudy({ protocol: { benchClips }, patient: { id }, referrer: 'Referrer^Robin' });

/** The study that the carts copy. */
export async function writeCartStudy(folder: string) {
  const { files, studyInstanceUid } = await newStudy(LOOPS, 'LOAD00000000');
  mkdirSync(join(folder, 'study'), { recursive: true });
  for (const { name, bytes } of files) writeFileSync(join(folder, 'study', name), bytes);
  return { folder, studyInstanceUid };
}

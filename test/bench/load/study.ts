import { makeStudy } from '@chordae/phantom/study.ts';
import { unique } from '../../support/clinic.ts';

export const LOOPS = 12;

/** Loops of 60 frames at 800x600, about 5.5 MB each, and the cart's measurements. */
export const newStudy = (benchClips: number) =>
  makeStudy({ protocol: { benchClips }, patient: { id: unique() }, referrer: 'Referrer^Robin' });

import { clamp } from 'es-toolkit/math';

const STEPS_PER_UNIT = 5;
const SLOWEST = 0.2;
const FASTEST = 3;
export const HIGHEST_FRAME_RATE = 120;

/** One press of Slower or Faster. Counted in fifths, so that it always finds its way back to exactly 1. */
export function stepSpeed(speed: number, direction: 1 | -1): number {
  const next = (Math.round(speed * STEPS_PER_UNIT) + direction) / STEPS_PER_UNIT;
  return clamp(next, SLOWEST, FASTEST);
}

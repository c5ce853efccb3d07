import { sum } from 'es-toolkit/math';

export const DISC_COUNT = 20;

/** A chamber traced in one view, in cm: its long axis, and its width at the middle of each disc from base to apex. */
export interface Discs {
  length: number;
  diameters: number[];
}

/** The method of discs in ml, over the longer axis. One view given twice makes the single-plane volume. */
export function discVolume(first: Discs, second: Discs = first): number {
  const height = Math.max(first.length, second.length) / DISC_COUNT;
  const products = first.diameters.map((diameter, disc) => diameter * (second.diameters[disc] ?? NaN));
  return (Math.PI / 4) * height * sum(products);
}

import { phasesOf } from './cycle.ts';
import type { Heart } from './hearts.ts';

// These formulas are deliberately not the product's: the phantom is what the product's are checked against.

/** Of a jet shaped like `arch`, in cm. */
const archVti = (vmax: number, durationMs: number): number => ((2 / 3) * vmax * durationMs) / 10;
const peakGradient = (vmax: number): number => 4 * vmax ** 2;
const archMeanGradient = (vmax: number): number => (8 / 15) * peakGradient(vmax);

export const aliasingVelocityCmPerS = 38;

export interface Outflow {
  strokeVolume: number;
  lvotVti: number;
  lvotVmax: number;
  avVti: number;
  avaVti: number;
  avPeakGradient: number;
  avMeanGradient: number;
}

/** What leaves the ventricle and does not leak back passes the outflow tract, and then the aortic valve. */
export function outflowOf(heart: Heart): Outflow {
  const strokeVolume = heart.edv - heart.esv - (heart.mitralLeak?.volume ?? 0);
  const lvotVti = strokeVolume / (Math.PI * (heart.lvotDiameter / 2) ** 2);
  const avVti = archVti(heart.avVmax, heart.ejectionMs);
  return {
    strokeVolume,
    lvotVti,
    lvotVmax: lvotVti / archVti(1, heart.ejectionMs),
    avVti,
    avaVti: strokeVolume / avVti,
    avPeakGradient: peakGradient(heart.avVmax),
    avMeanGradient: archMeanGradient(heart.avVmax),
  };
}

interface Regurgitation {
  mrVmax: number;
  mrVti: number;
  mrEro: number;
  mrVolume: number;
  pisaRadius: number;
}

function regurgitationOf(heart: Heart): Partial<Regurgitation> {
  if (!heart.mitralLeak) return {};
  const { vmax, volume } = heart.mitralLeak;
  const [start, end] = phasesOf(heart).closed;
  const mrVti = archVti(vmax, end - start);
  const mrEro = volume / mrVti;
  const pisaRadius = Math.sqrt((mrEro * vmax * 100) / (2 * Math.PI * aliasingVelocityCmPerS));
  return { mrVmax: vmax, mrVti, mrEro, mrVolume: volume, pisaRadius };
}

/** In cm, cm², mL, g, ms, mmHg and %; blood velocities in m/s and tissue velocities in cm/s. */
export type Measurements = Heart &
  Outflow &
  Partial<Regurgitation> & { efBiplane: number; lvMass: number; eOverA?: number };

export function measurementsOf(heart: Heart): Measurements {
  const { edv, esv, lvidd, ivsd, pwtd, mitralE, mitralA } = heart;
  return {
    ...heart,
    ...outflowOf(heart),
    ...regurgitationOf(heart),
    efBiplane: (100 * (edv - esv)) / edv,
    lvMass: 0.832 * ((ivsd + lvidd + pwtd) ** 3 - lvidd ** 3) + 0.6,
    eOverA: mitralA > 0 ? mitralE / mitralA : undefined,
  };
}

/** In milliseconds. Every wave is exactly zero outside its interval, so calipers have one right answer. */
export interface Intervals {
  pr: number;
  qrs: number;
  qt: number;
}

export const NORMAL_INTERVALS: Intervals = { pr: 160, qrs: 90, qt: 400 };

/** The peaks of P, Q, R, S and T, in microvolts. */
type Waves = readonly [p: number, q: number, r: number, s: number, t: number];

const I: Waves = [80, -50, 700, -100, 220];
const II: Waves = [140, -80, 1200, -200, 340];
const mix = (ofI: number, ofII: number): Waves => I.map((peak, at) => peak * ofI + II[at]! * ofII) as unknown as Waves;

export const LEADS = {
  I,
  II,
  III: mix(-1, 1),
  aVR: mix(-0.5, -0.5),
  aVL: mix(1, -0.5),
  aVF: mix(-0.5, 1),
  V1: [50, 0, 200, -900, -80],
  V2: [60, 0, 450, -1300, 420],
  V3: [60, 0, 800, -800, 450],
  V4: [70, -40, 1300, -450, 420],
  V5: [70, -80, 1400, -250, 350],
  V6: [70, -80, 1100, -120, 260],
} satisfies Record<string, Waves>;
export type Lead = keyof typeof LEADS;

const P_MS = 100;
/** The R wave peaks this far into the QRS. */
const R_PEAK = 4 / 9;

function hump(ms: number, from: number, to: number, skew = 1): number {
  return ms > from && ms < to ? Math.sin(Math.PI * ((ms - from) / (to - from)) ** skew) ** 1.5 : 0;
}

/** One lead's voltage, `ms` after the onset of the QRS. A PR of 0 means no P wave. */
export function voltageOf(lead: Lead, { pr, qrs, qt }: Intervals, ms: number): number {
  const [p, q, r, s, t] = LEADS[lead];
  const corners = [
    [0, 0],
    [1 / 6, q],
    [R_PEAK, r],
    [7 / 9, s],
    [1, 0],
  ] as const;
  const next = corners.findIndex(([share]) => share * qrs > ms);
  if (next < 1) return (pr ? p * hump(ms, -pr, P_MS - pr) : 0) + t * hump(ms, qt * 0.45, qt, 1.4);
  const [[fromShare, from], [toShare, to]] = [corners[next - 1]!, corners[next]!];
  return from + ((to - from) * (ms / qrs - fromShare)) / (toShare - fromShare);
}

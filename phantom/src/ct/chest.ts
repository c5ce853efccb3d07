import { cellAt, lazy, noiseTile } from '../rendering/noise.ts';

/** In mm from the middle of the scan: towards the left, the back and the head. */
type Place = [number, number, number];

interface Organ {
  centre: Place;
  /** An infinite third makes a cylinder. */
  radii: Place;
  /** Without contrast and with it. */
  hounsfield: [plain: number, enhanced: number];
  between?: [lowest: number, highest: number];
}

export const FIELD_MM = 256;
export const HEIGHT_MM = 120;
const AIR = -1000;
const NOISE_HOUNSFIELD = 14;

const FAT: Organ['hounsfield'] = [-100, -100];
const ARTERIAL: Organ['hounsfield'] = [45, 400];

/** What a reader can check. */
const CHEST = {
  lungs: { centre: [0, 0, 0], radii: [110, 88, Infinity], hounsfield: [-850, -850] },
  myocardium: { centre: [25, -18, -15], radii: [44, 40, 42], hounsfield: [40, 100] },
  leftVentricle: { centre: [30, -14, -15], radii: [24, 24, 30], hounsfield: ARTERIAL },
  ascendingAorta: { centre: [-8, -12, 0], radii: [16, 16, Infinity], hounsfield: ARTERIAL, between: [12, 60] },
  descendingAorta: { centre: [24, 58, 0], radii: [12, 12, Infinity], hounsfield: ARTERIAL },
  /** In two slices of 3 mm, and over 400 HU: an Agatston score of 2 × 9π × 4, or 226. */
  plaque: { centre: [22, -32, 30], radii: [3, 3, Infinity], hounsfield: [600, 600], between: [27, 33] },
} satisfies Record<string, Organ>;

/** Spheres along a quadratic curve, tapering from 4 mm across. */
function artery(from: Place, towards: Place, to: Place): Organ[] {
  return Array.from({ length: 150 }, (_, step) => {
    const t = step / 149;
    const centre = from.map(
      (start, axis) => (1 - t) ** 2 * start + 2 * t * (1 - t) * towards[axis]! + t * t * to[axis]!,
    );
    const radius = 2 - 0.8 * t;
    return { centre: centre as Place, radii: [radius, radius, radius], hounsfield: ARTERIAL };
  });
}

/** Each is painted over those before it. */
const ORGANS: Organ[] = [
  { centre: [0, 0, 0], radii: [125, 106, Infinity], hounsfield: FAT },
  { centre: [0, 0, 0], radii: [119, 99, Infinity], hounsfield: [45, 55] },
  CHEST.lungs,
  { centre: [12, -14, -10], radii: [68, 62, 80], hounsfield: FAT },
  { centre: [6, 0, 0], radii: [36, 92, Infinity], hounsfield: FAT },
  { centre: [-15, -38, -15], radii: [28, 24, 38], hounsfield: [40, 100] },
  { centre: [-15, -38, -15], radii: [25, 21, 35], hounsfield: [45, 180] },
  { centre: [-28, 2, -5], radii: [20, 22, 26], hounsfield: [45, 160] },
  { centre: [8, 27, 18], radii: [30, 17, 22], hounsfield: ARTERIAL },
  CHEST.myocardium,
  CHEST.leftVentricle,
  { centre: [-8, -12, 14], radii: [18, 18, 14], hounsfield: ARTERIAL },
  CHEST.ascendingAorta,
  CHEST.descendingAorta,
  { centre: [-6, 76, 0], radii: [18, 15, Infinity], hounsfield: [700, 700] },
  { centre: [-6, 76, 0], radii: [16, 13, Infinity], hounsfield: [200, 200] },
  { centre: [0, -93, 0], radii: [14, 4, Infinity], hounsfield: [450, 450] },
  ...artery([6, -14, 28], [42, -74, 44], [48, -57, -28]),
  ...artery([10, -18, 30], [74, 6, 34], [62, 12, -24]),
  ...artery([-20, -22, 22], [-72, -36, 16], [-30, -16, -46]),
  CHEST.plaque,
];

const noise = lazy(() => noiseTile(11, 0.8, 0.8));

export interface Scan {
  columns: number;
  enhanced: boolean;
  noisy: boolean;
}

/** One square axial slice in Hounsfield units. A pixel takes the value at its centre. */
export function paintSlice(height: number, { columns, enhanced, noisy }: Scan): Int16Array {
  const values = new Int16Array(columns * columns).fill(AIR);
  const pixelMm = FIELD_MM / columns;
  const firstPast = (mm: number): number => Math.max(0, Math.ceil((mm + FIELD_MM / 2) / pixelMm - 0.5));
  for (const { centre, radii, hounsfield, between: [lowest, highest] = [-Infinity, Infinity] } of ORGANS) {
    const room = 1 - ((height - centre[2]) / radii[2]) ** 2;
    if (room <= 0 || height < lowest || height > highest) continue;
    for (let row = firstPast(centre[1] - radii[1]); row < firstPast(centre[1] + radii[1]); row++) {
      const back = (row + 0.5) * pixelMm - FIELD_MM / 2;
      const reach = radii[0] * Math.sqrt(Math.max(0, room - ((back - centre[1]) / radii[1]) ** 2));
      const start = row * columns;
      values.fill(
        hounsfield[enhanced ? 1 : 0],
        start + firstPast(centre[0] - reach),
        start + firstPast(centre[0] + reach),
      );
    }
  }
  if (!noisy) return values;
  const [grain, shift] = [noise(), Math.round(height * 100)];
  return values.map(
    (value, at) => value + NOISE_HOUNSFIELD * grain[cellAt(at + shift * 7, at / columns + shift * 13)]!,
  );
}

import type { Unit } from './units.ts';

export const AGGREGATIONS = { SINGLE: 'Single', AVERAGE: 'Average', MAX: 'Max', MIN: 'Min' };
export type Aggregation = keyof typeof AGGREGATIONS;

export type ViewerTool = 'distance' | 'area' | 'volume' | 'velocity' | 'vti' | 'time' | 'slope' | 'mModeDistance';
export type RegionKind = '2D' | 'M_MODE' | 'SPECTRAL';

export const TOOL_REGIONS: Record<ViewerTool, RegionKind[]> = {
  distance: ['2D'],
  area: ['2D'],
  volume: ['2D'],
  mModeDistance: ['M_MODE'],
  velocity: ['SPECTRAL'],
  vti: ['SPECTRAL'],
  slope: ['SPECTRAL'],
  time: ['SPECTRAL', 'M_MODE'],
};

export interface Definition {
  label: string;
  unit: Unit;
  decimals: 0 | 1 | 2;
  /** What is physiologically possible, from a premature infant to the largest adult. */
  bounds: readonly [lowest: number, highest: number];
  /** The viewer's tools that can take it, the usual one first. */
  tools?: readonly ViewerTool[];
  /** How several readings combine unless someone chooses. Average where it is not given. */
  aggregation?: Aggregation;
  /** A new reading replaces the last. */
  singleValued?: true;
  /** It describes the patient, so every stress stage shares it. */
  bodySize?: true;
  /** Few studies have it, so it has no row until it has a value. */
  rare?: true;
  /** Its sign is a convention that machines differ on, so it is stored with this one. */
  sign?: 1 | -1;
}

export const quantity = (label: string, unit: Unit, decimals: 0 | 1 | 2, low: number, high: number): Definition => ({
  label,
  unit,
  decimals,
  bounds: [low, high],
});

const drawn =
  (unit: Unit, decimals: 0 | 1 | 2, ...tools: ViewerTool[]) =>
  (label: string, low: number, high: number): Definition => ({ ...quantity(label, unit, decimals, low, high), tools });

export const distance = drawn('cm', 1, 'distance');
export const fineDistance = drawn('cm', 2, 'distance');
export const coronary = drawn('mm', 1, 'distance');
export const mModeDistance = drawn('cm', 1, 'mModeDistance');
export const area = drawn('cm2', 1, 'area');
export const orifice = drawn('cm2', 2, 'area');
export const volume = drawn('ml', 0, 'volume');
export const duration = drawn('msec', 0, 'time');
export const decay = drawn('msec', 0, 'slope', 'time');

// Carts sign Doppler values by the direction of flow; reports give magnitudes.
const doppler =
  (unit: Unit, decimals: 0 | 1 | 2, tool: ViewerTool) =>
  (label: string, low: number, high: number): Definition => ({
    ...drawn(unit, decimals, tool)(label, low, high),
    sign: 1,
  });

export const jet = doppler('m/s', 1, 'velocity');
export const flow = doppler('cm/s', 0, 'velocity');
export const tissueVelocity = doppler('cm/s', 1, 'velocity');
export const vti = doppler('cm', 1, 'vti');

export const percent = (label: string): Definition => quantity(label, '%', 0, 1, 99);
export const gradient = (label: string, high: number): Definition => quantity(label, 'mmHg', 0, 0, high);
export const ratio = (label: string, decimals: 1 | 2, high: number): Definition =>
  quantity(label, '', decimals, 0.01, high);

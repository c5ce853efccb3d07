import { CATALOGUE, TRACE_COMPANIONS, type MeasurementKey } from '../measurements/catalogue.ts';
import type { Discs } from '../measurements/discs.ts';
import type { ViewerTool } from '../measurements/entry.ts';
import { withUnit } from '../measurements/format.ts';
import { roundTo } from '../measurements/rounding.ts';
import { unitLabel } from '../measurements/units.ts';
import type { Refusal } from './drawing.ts';
import { QUANTITY_UNITS, TOOLS, type Measured, type Quantity } from './tools.ts';

export interface DrawnReading {
  name: MeasurementKey;
  value: number;
  unit: string;
  discs?: Discs;
}

function quantityFor(key: MeasurementKey, tool: ViewerTool): Quantity {
  if (tool === 'slope') return key === 'mvDecelerationTime' ? 'decelerationTime' : 'pressureHalfTime';
  return tool === 'mModeDistance' ? 'distance' : tool;
}

/** The readings that a drawing gives once it is assigned, that measurement's first. A VTI trace gives several. */
export function readingsFrom(
  key: MeasurementKey,
  tool: ViewerTool,
  { values, discs }: Measured,
): DrawnReading[] | Refusal {
  if (!CATALOGUE[key].tools?.includes(tool)) {
    return { problem: `${CATALOGUE[key].label} is not measured with the ${TOOLS[tool].label} tool.` };
  }
  const reading = (name: MeasurementKey | undefined, quantity: Quantity): DrawnReading[] => {
    const value = values[quantity];
    return name && value !== undefined ? [{ name, value, unit: QUANTITY_UNITS[quantity], discs }] : [];
  };
  const { peak, mean } = TRACE_COMPANIONS[key] ?? {};
  return [...reading(key, quantityFor(key, tool)), ...reading(peak, 'velocity'), ...reading(mean, 'meanGradient')];
}

const DISPLAY: Record<Quantity, [prefix: string, decimals: number]> = {
  distance: ['', 2],
  area: ['Area', 2],
  volume: ['', 1],
  longAxis: ['Length', 2],
  velocity: ['Vmax', 2],
  gradient: ['Peak', 1],
  vti: ['VTI', 1],
  meanGradient: ['Mean', 1],
  time: ['', 0],
  slope: ['Slope', 2],
  decelerationTime: ['DT', 0],
  pressureHalfTime: ['PHT', 0],
};

/** Tissue moves more slowly than this, in m/s. It is read in cm/s, and has no gradient. */
const SLOWEST_BLOOD = 0.25;

/** A result as the lines of its label. */
export function labelLines({ values }: Measured): string[] {
  const isTissue = (values.velocity ?? Infinity) < SLOWEST_BLOOD;
  return (Object.entries(values) as [Quantity, number][]).flatMap(([quantity, value]) => {
    const [prefix, decimals] = DISPLAY[quantity];
    if (isTissue && quantity === 'gradient') return [];
    if (isTissue && quantity === 'velocity') return `${prefix} ${roundTo(value * 100, 1).toFixed(1)} cm/s`;
    const unit = unitLabel(QUANTITY_UNITS[quantity]).replace('s2', 's²');
    return `${prefix} ${withUnit(roundTo(value, decimals).toFixed(decimals), unit)}`.trim();
  });
}

/** An assigned drawing's label leaves out what only helped to judge it, such as a slope's other times. */
export function assignedLines(key: MeasurementKey, tool: ViewerTool, measured: Measured): string[] {
  const quantity = quantityFor(key, tool);
  const isTrimmed = tool === 'slope' || tool === 'volume';
  const lines = labelLines(isTrimmed ? { values: { [quantity]: measured.values[quantity] } } : measured);
  // A lone number follows the measurement's own name, and needs no other.
  return lines.length > 1 ? lines : lines.map((line) => line.replace(/^\D+/, ''));
}

import type { UltrasoundRegion } from '@chordae/domain/images/clip.ts';
import { mix, type Point, sampled } from '../anatomy/geometry.ts';
import type { Scene } from '../anatomy/scene.ts';
import { beamCount, beamOf, greyField, halfAngle, sampleCount, tissueField } from './beams.ts';
import { type Canvas, label, polyline, setPixel } from './canvas.ts';
import { type ColourBox, flowColour, flowField } from './colour-flow.ts';

/** Where the fan lies in the image. */
export interface Sector {
  apex: Point;
  radius: number;
  /** In the scene's cm, which `scale` turns into the patient's. */
  depth: number;
  scale: number;
  colourBox?: ColourBox;
}

export const toPixel = ({ apex, radius, depth }: Sector, [x, y]: Point): Point => [
  apex[0] + (x * radius) / depth,
  apex[1] + (y * radius) / depth,
];

export function sectorRegion({ apex: [x, y], radius, depth, scale, colourBox }: Sector): UltrasoundRegion {
  const halfWidth = Math.ceil(radius * Math.sin(halfAngle));
  const cmPerPixel = (depth * scale) / radius;
  // prettier-ignore
  return {
    spatialFormat: 1, dataType: colourBox ? 2 : 1, flags: 2,
    minX: x - halfWidth, minY: y, maxX: x + halfWidth, maxY: y + radius,
    referenceX: halfWidth, referenceY: 0, referenceValueX: 0, referenceValueY: 0,
    unitsX: 3, unitsY: 3, deltaX: cmPerPixel, deltaY: cmPerPixel,
  };
}

/** Scan conversion. Returns a function that paints a scene into the fan; `progress` runs from 0 to 1 over a loop. */
export function sectorPainter(sector: Sector): (canvas: Canvas, scene: Scene, progress: number) => void {
  const { apex, radius, depth, colourBox } = sector;
  const { minX, maxX, minY, maxY } = sectorRegion(sector);
  const found: number[] = [];
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x <= maxX; x++) {
      const beam = beamOf([x - apex[0], y - apex[1]]);
      const sample = (Math.hypot(x - apex[0], y - apex[1]) / radius) * sampleCount;
      if (beam >= 0 && beam < beamCount - 1 && sample < sampleCount - 1) found.push(x, y, beam, sample);
    }
  }
  const places = Float32Array.from(found);
  return (canvas, scene, progress) => {
    const tissue = tissueField(scene, depth);
    const greys = greyField(scene, tissue, depth, 2 * Math.PI * progress);
    const flow = colourBox && flowField(scene, tissue, depth, colourBox, Math.round(progress * 100));
    for (let place = 0; place < places.length; place += 4) {
      const pixel = places[place + 1]! * canvas.columns + places[place]!;
      const speed = flow ? interpolate(flow, places[place + 2]!, places[place + 3]!) : 0;
      if (Math.abs(speed) > 0.11) {
        setPixel(canvas, pixel, ...flowColour(speed));
      } else {
        const grey = interpolate(greys, places[place + 2]!, places[place + 3]!);
        setPixel(canvas, pixel, grey * 0.97, grey * 0.98, grey * 1.04);
      }
    }
  };
}

function interpolate(field: Float32Array, beam: number, sample: number): number {
  const index = (beam | 0) * sampleCount + (sample | 0);
  const down = sample - (sample | 0);
  const near = mix(field[index]!, field[index + 1]!, down);
  const far = mix(field[index + sampleCount]!, field[index + sampleCount + 1]!, down);
  return mix(near, far, beam - (beam | 0));
}

const onFan = ({ apex, radius }: Sector, across: number, down: number): Point => {
  const angle = mix(-halfAngle, halfAngle, across);
  return [apex[0] + radius * down * Math.sin(angle), apex[1] + radius * down * Math.cos(angle)];
};

export const scaleColour = '#c9c48a';

/** A tick for each centimetre down the left edge, and the outline of the colour box. */
export function sectorMarks(sector: Sector): string[] {
  const { depth, scale, radius, colourBox } = sector;
  const tick = radius / 130;
  const marks = Array.from({ length: Math.floor(depth * scale) }, (_, index) => {
    const cm = index + 1;
    const [x, y] = onFan(sector, 0, cm / (depth * scale));
    const length = cm % 5 ? tick : tick * 2.2;
    const line = polyline(
      [
        [x - tick, y - tick * 0.87],
        [x - tick - length * 0.75, y - (tick + length * 0.75) * 0.87],
      ],
      scaleColour,
    );
    return cm % 5 ? line : line + label([x - tick * 3.4, y - tick * 2], String(cm), scaleColour, 'end');
  });
  if (!colourBox) return marks;
  const { beams, depths } = colourBox;
  const near = sampled(20, (u) => onFan(sector, mix(...beams, u), depths[0]));
  const far = sampled(20, (u) => onFan(sector, mix(...beams, 1 - u), depths[1]));
  return [...marks, polyline([...near, ...far, ...near.slice(0, 1)], '#b9bcc4')];
}

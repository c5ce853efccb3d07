import type { UltrasoundRegion } from '@chordae/domain/images/clip.ts';
import type { Point } from '../anatomy/geometry.ts';
import { sceneAt, sceneDepth, type ViewName } from '../anatomy/views.ts';
import { beatLength, rWaveTimes } from '../cycle.ts';
import type { Heart } from '../hearts.ts';
import { blankCanvas, type Canvas, encodeJpeg, label, overlay, polyline, type Size } from '../rendering/canvas.ts';
import { ecgTrace, screenText } from '../rendering/screen.ts';
import { scaleColour, type Sector, sectorMarks, sectorPainter, sectorRegion, toPixel } from '../rendering/sector.ts';
import type { ImagePlan, Target } from './image.ts';

/** The part of a still in which time runs to the right. */
export interface Strip {
  left: number;
  top: number;
  width: number;
  height: number;
  msPerPixel: number;
}

export function stripOf(heart: Heart, { columns, rows }: Size): Strip {
  const width = Math.round(columns * 0.89);
  const durationMs = Math.ceil((beatLength(heart, 0) * 2.6) / 200) * 200;
  const [left, top, height] = [Math.round(columns * 0.02), Math.round(rows * 0.33), Math.round(rows * 0.56)];
  return { left, top, width, height, msPerPixel: durationMs / width };
}

export interface StripContent {
  title: string;
  view: ViewName;
  /** The landmark of the view through which the beam is aimed. */
  through: string;
  region: Pick<UltrasoundRegion, 'spatialFormat' | 'dataType' | 'referenceY' | 'unitsY' | 'deltaY'>;
  unit: string;
  ticks: { y: number; text: string }[];
  targets: Record<string, Target>;
  paint: (canvas: Canvas) => void;
}

function stripMarks({ left, top, width, height, msPerPixel }: Strip, { ticks, unit }: StripContent): string[] {
  const [right, bottom, tick] = [left + width + 2, top + height + 1, height / 60];
  const times = Array.from({ length: Math.floor((width * msPerPixel) / 200) + 1 }, (_, index) => {
    const x = left + (index * 200) / msPerPixel;
    return polyline(
      [
        [x, bottom],
        [x, bottom + (index % 5 ? tick * 0.7 : tick * 1.6)],
      ],
      scaleColour,
    );
  });
  return [
    ...times,
    ...ticks.map(
      ({ y, text }) =>
        polyline(
          [
            [right, y],
            [right + tick, y],
          ],
          scaleColour,
        ) + label([right + tick * 1.8, y + tick * 0.85], text, scaleColour),
    ),
    label([right + tick * 1.8, top - tick * 3], unit, scaleColour),
  ];
}

/** A still with a small 2D picture above a Doppler or M-mode strip, each in its own calibrated region. */
export function planStrip(heart: Heart, size: Size, content: StripContent): ImagePlan {
  const strip = stripOf(heart, size);
  const { left, top, width, height, msPerPixel } = strip;
  const sector: Sector = {
    apex: [Math.round(size.columns / 2), Math.round(size.rows * 0.02)],
    radius: Math.round(size.rows * 0.29),
    depth: sceneDepth(heart, content.view),
    scale: heart.scale,
  };

  async function render(): Promise<Buffer[]> {
    const canvas = blankCanvas(size);
    const scene = sceneAt(heart, content.view, 0);
    const [x, y] = scene.landmarks[content.through]?.[0] ?? [0, 1];
    const reach = sector.depth / Math.hypot(x, y);
    const beam: Point[] = [sector.apex, toPixel(sector, [x * reach, y * reach])];
    sectorPainter(sector)(canvas, scene, 0);
    content.paint(canvas);
    const stamp = await overlay(size, [
      ...screenText(size, heart, [content.title]),
      ...sectorMarks(sector),
      `<g stroke-dasharray="2 3">${polyline(beam, '#e6e9ee')}</g>`,
      ...stripMarks(strip, content),
      ecgTrace(heart, width * msPerPixel, [left, size.rows * 0.965], width, size.rows * 0.05),
    ]);
    stamp(canvas);
    return [await encodeJpeg(canvas)];
  }

  // prettier-ignore
  const region: UltrasoundRegion = {
    ...content.region, flags: 2, minX: left, minY: top, maxX: left + width - 1, maxY: top + height - 1,
    referenceX: 0, referenceValueX: 0, referenceValueY: 0, unitsX: 4, deltaX: msPerPixel / 1000,
  };
  return {
    frameCount: 1,
    frameTimeMs: 0,
    rWaveTimesMs: rWaveTimes(heart, width * msPerPixel),
    regions: [sectorRegion(sector), region],
    targets: content.targets,
    render,
  };
}

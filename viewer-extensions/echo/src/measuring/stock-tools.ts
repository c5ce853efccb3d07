import type { Clip } from '@chordae/domain/images/clip.ts';
import type { Drawing, ImagePoint } from '@chordae/domain/measuring/drawing.ts';
import { assignedLines, labelLines } from '@chordae/domain/measuring/drawn-readings.ts';
import { measure, type Shape, TOOLS } from '@chordae/domain/measuring/tools.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import type { AnnotatingView, Annotation, AnnotationData } from './annotation-types.ts';
import type { WorldPoint } from '../ohif/types.ts';
import { type Sketch, titleOf } from './sketch.ts';

// OHIF's own tools follow the mouse and draw. What a drawing measures is never taken from them.

const FREEHAND = 'PlanarFreehandROI';
export const SPLINE = 'SplineROI';
export const STOCK_TOOLS = ['Probe', 'Length', FREEHAND, SPLINE];

function stockToolFor(shape: Shape, byPoints: boolean): string {
  if (shape === 'point') return 'Probe';
  if (shape === 'line') return 'Length';
  return byPoints ? SPLINE : FREEHAND;
}

/** An annotation's data, with what we keep on it. */
export type Drawn = AnnotationData & { sketch?: Pick<Sketch, 'tool' | 'assignment'> };

type Geometry = Pick<Drawing, 'points' | 'handles'>;

/** To a hundredth of a pixel, which survives the trip through the database unchanged. */
export function geometryOf(view: AnnotatingView, { contour, handles, spline }: AnnotationData): Geometry {
  const inImage = (points: WorldPoint[]): ImagePoint[] =>
    points.map((point) => view.toImage(point).map((value) => Math.round(value * 100) / 100) as ImagePoint);
  return { points: inImage(contour?.polyline ?? handles.points), handles: spline && inImage(handles.points) };
}

/** Equal for drawings that the mouse has not changed. Cornerstone works a spline's line out afresh as it draws. */
export const signatureOf = ({ points, handles }: Geometry): string => JSON.stringify(handles ?? points);

export function labelOf(view: AnnotatingView, clip: Clip, data: Drawn): string[] {
  // A freehand line tells its points only once it is finished.
  if (!data.sketch || (data.contour && data.contour.polyline.length < 2)) return [];
  const { tool, assignment } = data.sketch;
  const result = measure(clip, { tool, ...geometryOf(view, data) });
  if ('problem' in result) return ['No measurement'];
  if (!assignment) return labelLines(result);
  const lines = assignedLines(assignment.name, tool, result);
  return lines.length === 1 ? [`${titleOf(assignment)} ${lines.join()}`] : [titleOf(assignment), ...lines];
}

export function addStockTools(view: AnnotatingView, clip: Clip): void {
  const configuration = {
    getTextLines: (data: Drawn) => labelOf(view, clip, data),
    handleRadius: 4,
    // A point every two pixels: few enough to store, and close enough for a line to be reshaped anywhere.
    subPixelResolution: 0.5,
  };
  for (const name of STOCK_TOOLS) {
    if (!view.toolGroup.hasTool(name)) view.toolGroup.addTool(name);
    view.toolGroup.setToolConfiguration(name, configuration);
    // Tools draw in the order in which they were first given a mode, and our overlay must come after these.
    view.toolGroup.setToolPassive(name);
  }
}

/** Gives the left button to the stock tool that draws this one's shape. */
export function activate(
  { toolGroup, cornerstoneTools }: AnnotatingView,
  tool: ViewerTool | null,
  byPoints: boolean,
): void {
  for (const name of STOCK_TOOLS) toolGroup.setToolPassive(name);
  if (!tool) return;
  const { shape } = TOOLS[tool];
  // The ends of a trace must stay where they are, however narrow the jet.
  toolGroup.setToolConfiguration(FREEHAND, { closeContourProximity: shape === 'outline' ? 10 : 0 });
  toolGroup.setToolConfiguration(SPLINE, { allowOpenSplines: shape === 'trace' });
  const bindings = [{ mouseButton: cornerstoneTools.Enums.MouseBindings.Primary }];
  toolGroup.setToolActive(stockToolFor(shape, byPoints), { bindings });
}

export const isClosed = ({ tool }: Pick<Sketch, 'tool'>): boolean => TOOLS[tool].shape === 'outline';

export function annotationOf(view: AnnotatingView, sketch: Sketch): Annotation {
  const toolName = stockToolFor(TOOLS[sketch.tool].shape, sketch.handles !== undefined);
  const points = sketch.points.map((point) => view.toWorld(point));
  const closed = isClosed(sketch);
  const ends = closed ? [] : points.filter((_, index) => index === 0 || index === points.length - 1);
  const textBox = { hasMoved: false, worldPosition: [0, 0, 0] };
  return {
    annotationUID: sketch.id,
    invalidated: true,
    isVisible: true,
    metadata: {
      ...view.viewport.getViewReference({ sliceIndex: sketch.frame - 1 }),
      toolName,
      referencedImageId: view.imageIdOf(sketch.frame),
    },
    data: {
      cachedStats: {},
      handles: {
        points: sketch.handles?.map((point) => view.toWorld(point)) ?? ends,
        activeHandleIndex: null,
        textBox,
      },
      ...([FREEHAND, SPLINE].includes(toolName) && { contour: { polyline: points, closed } }),
      ...(toolName === SPLINE && { spline: { type: 'CATMULLROM' } }),
    },
  };
}

// OHIF's style sheet has an --accent of its own.
export const SCRATCH_COLOUR = 'var(--mantine-color-brand-2)';

const STATES = ['', 'Highlighted', 'Selected', 'Locked'];

export function styleOf(colour: string, selected: boolean): Record<string, string | boolean> {
  const inEveryState = {
    color: colour,
    lineWidth: selected ? '2' : '1.5',
    lineDash: '',
    textBoxColor: colour,
  };
  return {
    ...Object.fromEntries(
      Object.entries(inEveryState).flatMap(([property, value]) => STATES.map((state) => [property + state, value])),
    ),
    textBoxFontFamily: "'Inter Variable', sans-serif",
    textBoxLinkLineWidth: '0.4',
    textBoxFontSize: '13px',
  };
}

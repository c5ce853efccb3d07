import type { Clip } from '@chordae/domain/images/clip.ts';
import type { ImagePoint } from '@chordae/domain/measuring/drawing.ts';
import { measure, TOOLS } from '@chordae/domain/measuring/tools.ts';
import type { AnnotatingView, Annotation, CanvasPoint } from './annotation-types.ts';
import type { Sketch } from './sketch.ts';
import { labelOf, SPLINE } from './stock-tools.ts';

const NAME = 'ChordaeOverlay';
const CROSS = 5;

type Paint = (enabledElement: object, svg: object) => void;

/** Has Cornerstone call `paint` whenever it has drawn the annotations, until the returned function is called. */
export function afterEachDrawing({ cornerstoneTools, toolGroup }: AnnotatingView, paint: Paint): () => void {
  class OverlayTool extends cornerstoneTools.BaseTool<{ paint: Paint }> {
    static toolName = NAME;
    renderAnnotation(enabledElement: object, svg: object): void {
      this.configuration.paint(enabledElement, svg);
    }
  }
  cornerstoneTools.addTool(OverlayTool);
  if (!toolGroup.hasTool(NAME)) toolGroup.addTool(NAME, { configuration: {} });
  toolGroup.setToolConfiguration(NAME, { paint });
  toolGroup.setToolEnabled(NAME);
  return () => toolGroup.setToolConfiguration(NAME, { paint: () => undefined });
}

const crossAt = ([x, y]: CanvasPoint): CanvasPoint[][] => [
  [
    [x - CROSS, y],
    [x + CROSS, y],
  ],
  [
    [x, y - CROSS],
    [x, y + CROSS],
  ],
];

/** What the stock tools leave undrawn: construction lines, the ends of a caliper, and an open spline's label. */
export function paintExtras(
  view: AnnotatingView,
  clip: Clip,
  annotation: Annotation,
  sketch: Sketch,
  colour: string,
): Paint {
  const { cornerstoneTools, viewport, toolGroup } = view;
  const onCanvas = (point: ImagePoint): CanvasPoint => viewport.worldToCanvas(view.toWorld(point));
  return (enabledElement: object, svg: object): void => {
    const result = measure(clip, sketch);
    const guides = ('problem' in result ? [] : (result.guides ?? [])).map((ends) => ends.map(onCanvas));
    const faint = { color: colour, lineWidth: 1, strokeOpacity: 0.6 };
    cornerstoneTools.drawing.drawPath(svg, sketch.id, 'guides', guides, faint);
    const { shape } = TOOLS[sketch.tool];
    const crosses = shape === 'line' ? sketch.points.map(onCanvas).flatMap(crossAt) : [];
    cornerstoneTools.drawing.drawPath(svg, sketch.id, 'ends', crosses, { color: colour, lineWidth: 1.5 });
    const textLines = sketch.handles && !annotation.data.contour?.closed ? labelOf(view, clip, annotation.data) : [];
    if (textLines.length === 0) return;
    toolGroup.getToolInstance(SPLINE).renderLinkedTextBoxAnnotation({
      enabledElement,
      svgDrawingHelper: svg,
      annotation,
      styleSpecifier: {
        toolGroupId: toolGroup.id,
        toolName: SPLINE,
        viewportId: viewport.id,
        annotationUID: sketch.id,
      },
      textLines,
      canvasCoordinates: sketch.points.map(onCanvas),
    });
  };
}

import type { Clip } from '@chordae/domain/images/clip.ts';
import { measure } from '@chordae/domain/measuring/tools.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { actOnClicksAtOnce } from '../ohif/clicks.ts';
import type { AnnotatingView, Annotation } from './annotation-types.ts';
import { afterEachDrawing, paintExtras } from './overlay-tool.ts';
import type { Sketch } from './sketch.ts';
import {
  activate,
  addStockTools,
  annotationOf,
  type Drawn,
  isClosed,
  geometryOf,
  SCRATCH_COLOUR,
  signatureOf,
  STOCK_TOOLS,
  styleOf,
} from './stock-tools.ts';
import { isTraced } from './ToolButtons.tsx';

export interface MirrorListener {
  /** The mouse has finished a new drawing, or changed one. */
  onDrawn: (sketch: Sketch) => void;
  onLabelPressed: (id: string) => void;
}

/** Keeps Cornerstone's annotations of one clip in step with our sketches, in both directions. */
export class AnnotationMirror {
  readonly #view: AnnotatingView;
  readonly #clip: Clip;
  readonly #listener: MirrorListener;
  readonly #ended = new AbortController();
  /** The points on which each annotation and its sketch last agreed. */
  readonly #agreed = new Map<string, string>();
  #tool: ViewerTool = 'distance';
  #byPoints = false;
  #selectedId: string | null = null;

  constructor(view: AnnotatingView, clip: Clip, listener: MirrorListener) {
    this.#view = view;
    this.#clip = clip;
    this.#listener = listener;
    const { signal } = this.#ended;
    addStockTools(view, clip);
    signal.addEventListener(
      'abort',
      afterEachDrawing(view, (element, svg) => this.#afterDrawing(element, svg)),
    );
    view.element.addEventListener('mousedown', (event) => this.#onPress(event), { signal, capture: true });
    // A curve is ended by a double click, which only it needs.
    actOnClicksAtOnce(view.element, signal, () => !this.#byPoints || !isTraced(this.#tool));
  }

  setTool(tool: ViewerTool | null, byPoints: boolean): void {
    this.cancel();
    this.#tool = tool ?? this.#tool;
    this.#byPoints = byPoints;
    activate(this.#view, tool, byPoints);
  }

  /** Only the selected drawing can be grabbed, so a caliper may start exactly where the last one ended. */
  show(sketches: Sketch[], selectedId: string | null, readOnly: boolean): void {
    const { state, locking, config } = this.#view.cornerstoneTools.annotation;
    this.#selectedId = selectedId;
    for (const id of this.#agreed.keys()) if (!sketches.some((sketch) => sketch.id === id)) this.#remove(id);
    for (const sketch of sketches) {
      const annotation = this.#matching(sketch);
      (annotation.data as Drawn).sketch = sketch;
      const isSelected = sketch.id === selectedId;
      locking.setAnnotationLocked(sketch.id, !isSelected || (readOnly && sketch.assignment !== null));
      config.style.setAnnotationStyles(sketch.id, styleOf(this.#colourOf(sketch), isSelected));
      if (!state.getAnnotation(sketch.id)) state.addAnnotation(annotation, this.#view.element);
    }
    this.#render();
  }

  /** Abandons what the mouse is in the middle of, and says whether there was anything. */
  cancel(): boolean {
    const { cornerstoneTools, toolGroup, element } = this.#view;
    if (!cornerstoneTools.state.isInteractingWithTool) return false;
    for (const name of STOCK_TOOLS) toolGroup.getToolInstance(name).cancel(element);
    for (const { annotationUID: id, data } of this.#annotations()) {
      const agreed = this.#agreed.get(id);
      if (agreed === signatureOf(geometryOf(this.#view, data))) continue;
      const { sketch } = data as { sketch?: Sketch };
      this.#remove(id);
      if (agreed && sketch) cornerstoneTools.annotation.state.addAnnotation(this.#fresh(sketch), element);
    }
    this.#render();
    return true;
  }

  close(): void {
    this.#ended.abort();
    this.cancel();
    for (const id of this.#agreed.keys()) this.#remove(id);
  }

  #annotations(): Annotation[] {
    const all = this.#view.cornerstoneTools.annotation.state.getAllAnnotations();
    return all.filter((annotation) => this.#frameOf(annotation) > 0);
  }

  #frameOf({ metadata }: Annotation): number {
    return this.#view.viewport.getImageIds().indexOf(metadata.referencedImageId) + 1;
  }

  #matching(sketch: Sketch): Annotation {
    const existing = this.#view.cornerstoneTools.annotation.state.getAnnotation(sketch.id);
    const agrees = this.#agreed.get(sketch.id) === signatureOf(sketch);
    if (existing && agrees && (existing.data.contour?.closed ?? false) === isClosed(sketch)) return existing;
    this.#remove(sketch.id);
    return this.#fresh(sketch);
  }

  #fresh(sketch: Sketch): Annotation {
    const annotation = annotationOf(this.#view, sketch);
    (annotation.data as Drawn).sketch = sketch;
    this.#agreed.set(sketch.id, signatureOf(geometryOf(this.#view, annotation.data)));
    return annotation;
  }

  #remove(id: string): void {
    this.#agreed.delete(id);
    this.#view.cornerstoneTools.annotation.state.removeAnnotation(id);
  }

  #colourOf(sketch: Pick<Sketch, 'tool' | 'points' | 'assignment'>): string {
    if ('problem' in measure(this.#clip, sketch)) return 'var(--bad)';
    return sketch.assignment ? 'var(--good)' : SCRATCH_COLOUR;
  }

  #render(): void {
    this.#view.cornerstoneTools.utilities.triggerAnnotationRenderForViewportIds([this.#view.viewport.id]);
  }

  /** An annotation as it is now. One that the mouse has just begun is given the tool in hand. */
  #sketchOf(annotation: Annotation): Sketch {
    const { annotationUID: id, data } = annotation as Annotation & { data: Drawn };
    if (!data.sketch) {
      data.sketch = { tool: this.#tool, assignment: null };
      this.#view.cornerstoneTools.annotation.config.style.setAnnotationStyles(id, styleOf(SCRATCH_COLOUR, true));
      // A request made while Cornerstone is drawing is dropped.
      queueMicrotask(() => this.#render());
    }
    const place = { studyFileId: this.#clip.studyFileId, frame: this.#frameOf(annotation) };
    return { ...data.sketch, ...geometryOf(this.#view, data), ...place, id };
  }

  #afterDrawing(enabledElement: object, svg: object): void {
    const frame = this.#view.viewport.getCurrentImageIdIndex() + 1;
    const shown = this.#annotations().filter((annotation) => this.#frameOf(annotation) === frame);
    for (const annotation of shown) {
      const sketch = this.#sketchOf(annotation);
      paintExtras(this.#view, this.#clip, annotation, sketch, this.#colourOf(sketch))(enabledElement, svg);
    }
    // Each stock tool announces the end of a gesture in its own way, or not at all, but all of them then draw. A
    // spline's line is only up to date once they all have.
    queueMicrotask(() => {
      if (this.#view.cornerstoneTools.state.isInteractingWithTool) return;
      for (const sketch of shown.map((annotation) => this.#sketchOf(annotation))) {
        if (this.#agreed.get(sketch.id) === signatureOf(sketch)) continue;
        this.#agreed.set(sketch.id, signatureOf(sketch));
        this.#listener.onDrawn(sketch);
      }
    });
  }

  #onPress(event: MouseEvent): void {
    if (event.button !== 0 || this.#view.cornerstoneTools.state.isInteractingWithTool) return;
    const labels = this.#view.element.querySelectorAll<SVGGElement>('g[data-annotation-uid]');
    const id = [...labels].find((label) => {
      const { left, right, top, bottom } = label.getBoundingClientRect();
      return event.clientX >= left && event.clientX <= right && event.clientY >= top && event.clientY <= bottom;
    })?.dataset.annotationUid;
    if (!id || id === this.#selectedId) return;
    event.stopImmediatePropagation();
    this.#listener.onLabelPressed(id);
  }
}

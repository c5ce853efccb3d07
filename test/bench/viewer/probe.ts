/** One clock for every frame and window of a browser: milliseconds since 1970. */
export interface Log {
  /** For each cell, when it drew each new frame. */
  drawn: Record<string, number[]>;
  /** For each cell, when it first had any picture. */
  pictured: Record<string, number>;
  lastInput: number;
  /** From each key going down to the next paint. The browser reports none that took under 16 ms. */
  keyLags: number[];
}

/** Runs in each page before its own scripts, and records both viewers in the same way. */
export function probe() {
  const now = () => performance.timeOrigin + performance.now();
  const host = top as any;
  if (window === top) host.benchLog = { drawn: {}, pictured: {}, lastInput: 0, keyLags: [] };
  const log = (): Log => host.benchLog;
  const showing = new Map<string, string>();
  function record(cell: string, frame: string | undefined) {
    if (!frame || showing.get(cell) === frame) return;
    showing.set(cell, frame);
    (log().drawn[cell] ??= []).push(now());
    log().pictured[cell] ??= now();
  }

  const frames = new MutationObserver((changes) => {
    for (const { dataset } of changes.map((change) => change.target as HTMLElement))
      record(dataset.clip!, dataset.frame);
  });
  const earlySlices = new MutationObserver(() => (log().pictured.earlySlice ??= now()));
  // On the window: a frame can keep its window, and so not run this again, when its first document is replaced.
  const on = (type: string, listener: (event: any) => void) => addEventListener(type, listener, true);
  on('DOMContentLoaded', () => {
    frames.observe(document, { subtree: true, attributeFilter: ['data-frame'] });
    earlySlices.observe(document, { subtree: true, attributeFilter: ['data-slice'] });
    document.addEventListener('load', onLoad, true);
  });
  on('CORNERSTONE_IMAGE_RENDERED', ({ detail }) => {
    // Its thumbnails are drawn in viewports too.
    if (detail.viewportId.startsWith('renderGPUViewport')) return;
    const viewport = (window as any).cornerstone.getEnabledElement(detail.element)?.viewport;
    record(detail.viewportId, viewport?.getCornerstoneImage()?.imageId);
  });
  function onLoad({ target }: any) {
    const cell = target.closest?.('[data-clip]')?.dataset.clip;
    if (cell) log().pictured[cell] ??= now();
  }
  for (const type of ['click', 'keydown'])
    on(type, ({ timeStamp }) => (log().lastInput = performance.timeOrigin + timeStamp));
  new PerformanceObserver((entries) => {
    for (const { name, duration } of entries.getEntries()) if (name === 'keydown') log().keyLags.push(duration);
  }).observe({ type: 'event', durationThreshold: 16 } as PerformanceObserverInit);
}

export const FRAMES = 60;
const FRAME_MS = 20;

/** The start of the first 60 frames that were drawn at 95% of the recorded rate or better. */
export function fullRateAt(drawn: number[]): number {
  return (
    drawn.find((start, index) => (drawn[index + FRAMES] ?? Infinity) - start <= (FRAMES * FRAME_MS) / 0.95) ?? Infinity
  );
}

/** The latest of the cells' moments, or Infinity while a cell has none. */
export function latest(log: Log, cells: number, moment: (drawn: number[]) => number | undefined): number {
  const moments = Object.values(log.drawn).map((drawn) => moment(drawn) ?? Infinity);
  return moments.length < cells ? Infinity : Math.max(...moments);
}

/** The share of the recorded frames that the worst cell drew between two moments, in percent. */
export function shareDrawn(log: Log, from: number, to: number): number {
  const counts = Object.values(log.drawn).map((drawn) => drawn.filter((time) => time >= from && time < to).length);
  if (counts.length === 0) return 0;
  return Math.min(100, (100 * Math.min(...counts)) / ((to - from) / FRAME_MS));
}

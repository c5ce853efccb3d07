// pdf.js's viewer finds its library on the global object, where the reader puts it, so that import comes first.
import { clamp } from 'es-toolkit/math';
import { openPdf } from './pdf-reader.ts';
import {
  EventBus,
  FindState,
  PDFFindController,
  PDFLinkService,
  PDFViewer,
} from 'pdfjs-dist/legacy/web/pdf_viewer.mjs';
import 'pdfjs-dist/legacy/web/pdf_viewer.css';

export type Zoom = number | 'page-width' | 'page-fit';

export interface DeskState {
  page: number;
  pageCount: number;
  /** 1 is the paper's own size. */
  scale: number;
  drawn: boolean;
  error?: unknown;
  search?: { current: number; total: number; pending: boolean };
}

export interface Desk {
  goTo: (page: number) => void;
  zoom: (to: Zoom) => void;
  rotate: () => void;
  find: (query: string, step?: 'next' | 'previous') => void;
  close: () => void;
}

interface Matches {
  matchesCount: { current: number; total: number };
}

/** Lays a PDF out in a scrolling element. Only the pages in view are fetched and drawn, however long it is. */
export function openDesk(container: HTMLDivElement, url: string, onChange: (state: Partial<DeskState>) => void): Desk {
  const closed = new AbortController();
  const { signal } = closed;
  const eventBus = new EventBus();
  const linkService = new PDFLinkService({ eventBus });
  linkService.externalLinkEnabled = false;
  const findController = new PDFFindController({ eventBus, linkService });
  // Annotations and filled-in forms are drawn, and cannot be changed.
  const options = { container, eventBus, linkService, findController, annotationMode: 1, abortSignal: signal };
  const viewer = new PDFViewer(options);
  linkService.setViewer(viewer);

  const on = <Event>(name: string, listener: (event: Event) => void): void => eventBus.on(name, listener, { signal });
  let pending = false;
  on('pagesinit', () => (viewer.currentScaleValue = 'page-width'));
  on<{ error?: unknown }>('pagerendered', ({ error }) => onChange(error ? { error } : { drawn: true }));
  on<{ pageNumber: number }>('pagechanging', ({ pageNumber }) => onChange({ page: pageNumber }));
  on<{ scale: number }>('scalechanging', ({ scale }) => onChange({ scale }));
  on<Matches>('updatefindmatchescount', ({ matchesCount }) => onChange({ search: { ...matchesCount, pending } }));
  on<Matches & { state: number }>('updatefindcontrolstate', ({ state, matchesCount }) => {
    pending = state === FindState.PENDING;
    onChange({ search: { ...matchesCount, pending } });
  });

  function refit(): void {
    const fit = viewer.currentScaleValue;
    if (container.offsetParent && fit?.startsWith('page-')) viewer.currentScaleValue = fit;
    viewer.update();
  }
  const resizing = new ResizeObserver(refit);
  resizing.observe(container);

  const loading = openPdf({ url, disableAutoFetch: true, disableStream: true, rangeChunkSize: 1024 * 1024 });
  loading.promise.then(
    (pdf) => {
      if (signal.aborted) return;
      viewer.setDocument(pdf);
      linkService.setDocument(pdf);
      onChange({ pageCount: pdf.numPages });
    },
    (error: unknown) => !signal.aborted && onChange({ error }),
  );

  return {
    goTo: (page) => (viewer.currentPageNumber = clamp(page, 1, viewer.pagesCount)),
    zoom: (to) => (viewer.currentScaleValue = `${to}`),
    rotate() {
      const page = viewer.currentPageNumber;
      viewer.pagesRotation = (viewer.pagesRotation + 90) % 360;
      viewer.currentPageNumber = page;
    },
    find: (query, step) =>
      eventBus.dispatch('find', {
        type: step ? 'again' : '',
        query,
        highlightAll: true,
        findPrevious: step === 'previous',
      }),
    close() {
      resizing.disconnect();
      viewer.setDocument(null as never);
      closed.abort();
      void loading.destroy();
    },
  };
}

import { useDebouncedValue, useElementSize } from '@mantine/hooks';
import { useEffect, useState, type ReactElement } from 'react';
import { ErrorState, LoadingState } from '../feedback/States.tsx';
import classes from './documents.module.css';

/** pdf.js is large, so it is fetched when a document is first wanted. */
export const loadPdfReader = (): Promise<typeof import('./pdf-reader.ts')> => import('./pdf-reader.ts');

export function PdfPages({ pdf, isZoomed }: { pdf: Blob; isZoomed: boolean }): ReactElement {
  const { ref, width } = useElementSize();
  const wanted = Math.round(width * devicePixelRatio);
  const [settled] = useDebouncedValue(wanted, 150);
  const pixels = settled || wanted;
  const [outcome, setOutcome] = useState<{ error?: unknown }>();

  useEffect(() => {
    if (!pixels) return undefined;
    const replaced = new AbortController();
    function show(pages: HTMLCanvasElement[], error?: unknown): void {
      if (replaced.signal.aborted) return;
      ref.current?.replaceChildren(...pages);
      setOutcome({ error });
    }
    loadPdfReader()
      .then((reader) => reader.drawPages(pdf, pixels, show, replaced.signal))
      .catch((error: unknown) => show([], error));
    return () => replaced.abort();
  }, [pdf, pixels, ref]);

  return (
    <>
      <div ref={ref} className={classes.pages} data-zoomed={isZoomed || undefined} />
      {!outcome && <LoadingState label="Preparing the report…" />}
      {outcome?.error !== undefined && <ErrorState title="Issue loading report." error={outcome.error} />}
    </>
  );
}

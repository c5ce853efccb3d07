import { request } from '@chordae/ui/api.ts';
import { type ReactElement, useEffect, useRef } from 'react';

interface Props {
  path: string;
  /** Waits until it is nearly in view, and keeps only this many pixels across. */
  lazyWidth?: number;
}

async function draw(canvas: HTMLCanvasElement, { path, lazyWidth }: Props): Promise<void> {
  const picture = await (await request(path)).blob();
  if (!canvas.isConnected) return;
  const resizeWidth = lazyWidth && Math.round(lazyWidth * devicePixelRatio);
  const bitmap = await createImageBitmap(picture, { resizeWidth, resizeQuality: 'medium' });
  Object.assign(canvas, { width: bitmap.width, height: bitmap.height });
  // Keeps the canvas in the page's own layer: a strip has a hundred of them.
  canvas.getContext('2d', { willReadFrequently: true })?.drawImage(bitmap, 0, 0);
  bitmap.close();
  canvas.dispatchEvent(new Event('load'));
}

/** In place of an `img`, whose decoded pixels Chromium keeps long after the study has closed: 0.7 MB a clip. */
export function StillPicture({ path, lazyWidth }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const element = canvas.current as HTMLCanvasElement;
    // The clip itself says why it cannot be shown.
    const show = (): void => void draw(element, { path, lazyWidth }).catch(() => undefined);
    const observer = new IntersectionObserver(
      (entries: IntersectionObserverEntry[]) => {
        if (!entries.some(({ isIntersecting }: IntersectionObserverEntry) => isIntersecting)) return;
        observer.disconnect();
        show();
      },
      { scrollMargin: '600px' },
    );
    if (lazyWidth) observer.observe(element);
    else show();
    return () => {
      observer.disconnect();
      // Or its pixels would wait for the next collection.
      Object.assign(element, { width: 0, height: 0 });
    };
  }, [path, lazyWidth]);
  return <canvas ref={canvas} width={0} height={0} aria-hidden />;
}

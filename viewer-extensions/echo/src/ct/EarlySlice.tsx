import type { Stack } from '@chordae/domain/ct/stacks.ts';
import { type CtWindow, greysOf } from '@chordae/domain/ct/windows.ts';
import { type ReactElement, useEffect, useRef } from 'react';
import classes from './Series.module.css';
import type { Volume } from './volume.ts';

interface Props extends CtWindow {
  volume: Volume;
  stack: Stack;
  index: number;
}

/** A slice to look at while OHIF starts, which takes a second in a new window. It fills its parent. */
export function EarlySlice({ volume, stack, index, level, width }: Props): ReactElement {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { rows, columns } = stack;
  const [across, down] = stack.slice.spacing;
  useEffect(() => {
    let isWanted = true;
    function draw(values: Int16Array): void {
      if (!isWanted || !canvas.current) return;
      const picture = new ImageData(columns, rows);
      const pixels = new Uint32Array(picture.data.buffer);
      greysOf(values, { level, width }).forEach((grey: number, at: number) => {
        pixels[at] = 0xff000000 + grey * 0x010101;
      });
      canvas.current.getContext('2d')?.putImageData(picture, 0, 0);
      canvas.current.dataset.slice = String(index + 1);
    }
    // The viewport asks for the same slice, and reports a failure.
    volume.slice(index).then(draw, () => undefined);
    return () => {
      isWanted = false;
    };
  }, [volume, index, level, width, rows, columns]);
  const style = { '--aspect': (columns * across) / (rows * down) };
  return (
    <div className={classes.early} style={style as object}>
      <canvas key={index} ref={canvas} width={columns} height={rows} aria-hidden />
    </div>
  );
}

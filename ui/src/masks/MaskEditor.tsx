import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Mask, maskBetween, MAX_MASKS, movedBy } from '@chordae/domain/images/masks.ts';
import { CloseButton } from '@mantine/core';
import { type KeyboardEvent, type PointerEvent, type ReactElement, useRef } from 'react';
import classes from './MaskEditor.module.css';

interface Props {
  clip: Pick<Clip, 'rows' | 'columns'>;
  masks: Mask[];
  onChange: (masks: Mask[]) => void;
}

type Point = [x: number, y: number];

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const CORNERS: Point[] = [
  [0, 0],
  [1, 0],
  [0, 1],
  [1, 1],
];
/** A click is not a mask. */
const SMALLEST_AREA = 16;

export function MaskEditor({ clip, masks, onChange }: Props): ReactElement {
  const area = useRef<HTMLDivElement>(null);
  const dragTo = useRef<((point: Point) => void) | null>(null);

  function pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width, height } = area.current!.getBoundingClientRect();
    return [((clientX - left) / width) * clip.columns, ((clientY - top) / height) * clip.rows];
  }

  function put(index: number, mask: Mask): void {
    if (mask.width * mask.height >= SMALLEST_AREA) onChange(masks.toSpliced(index, 1, mask));
  }

  function beginDrag(event: PointerEvent, index: number, maskFor: (from: Point, to: Point) => Mask): void {
    event.stopPropagation();
    if (event.button !== 0 || index >= MAX_MASKS) return;
    const from = pointAt(event);
    area.current?.setPointerCapture(event.pointerId);
    dragTo.current = (to: Point) => put(index, maskFor(from, to));
  }

  function remove(index: number): void {
    onChange(masks.toSpliced(index, 1));
    area.current?.focus();
  }

  function onKey(event: KeyboardEvent, index: number, mask: Mask): void {
    const arrow = ARROWS[event.key];
    if (event.key === 'Delete' || event.key === 'Backspace') remove(index);
    if (!arrow) return;
    event.preventDefault();
    const [across, down] = arrow.map((sign: number) => sign * Math.ceil(clip.columns / 100)) as Point;
    const corner: Point = [mask.x + mask.width + across, mask.y + mask.height + down];
    put(index, event.shiftKey ? maskBetween([mask.x, mask.y], corner, clip) : movedBy(mask, across, down, clip));
  }

  const share = (length: number, whole: number): string => `${(100 * length) / whole}%`;
  return (
    <div
      ref={area}
      className={classes.editor}
      tabIndex={-1}
      data-testid="mask-editor"
      onPointerDown={(event: PointerEvent) => beginDrag(event, masks.length, (from, to) => maskBetween(from, to, clip))}
      onPointerMove={(event: PointerEvent) => dragTo.current?.(pointAt(event))}
      onLostPointerCapture={() => (dragTo.current = null)}
    >
      {masks.map((mask: Mask, index: number) => (
        <div
          key={index}
          className={classes.mask}
          role="group"
          aria-label={`Mask ${index + 1}`}
          title="Drag or use the arrow keys to move. Shift and arrows resize. Delete removes."
          tabIndex={0}
          style={{
            left: share(mask.x, clip.columns),
            top: share(mask.y, clip.rows),
            width: share(mask.width, clip.columns),
            height: share(mask.height, clip.rows),
          }}
          onKeyDown={(event: KeyboardEvent) => onKey(event, index, mask)}
          onPointerDown={(event: PointerEvent) =>
            beginDrag(event, index, (from, to) => movedBy(mask, to[0] - from[0], to[1] - from[1], clip))
          }
        >
          {CORNERS.map(([across, down]: Point) => (
            <span
              key={`${across}${down}`}
              className={classes.corner}
              style={{
                left: `${across * 100}%`,
                top: `${down * 100}%`,
                cursor: across === down ? 'nwse-resize' : 'nesw-resize',
              }}
              onPointerDown={(event: PointerEvent) => {
                const opposite: Point = [mask.x + (1 - across) * mask.width, mask.y + (1 - down) * mask.height];
                beginDrag(event, index, (_from, to) => maskBetween(opposite, to, clip));
              }}
            />
          ))}
          <CloseButton
            size="sm"
            className={classes.remove}
            aria-label={`Remove mask ${index + 1}`}
            tabIndex={-1}
            onPointerDown={(event: PointerEvent) => event.stopPropagation()}
            onClick={() => remove(index)}
          />
        </div>
      ))}
    </div>
  );
}

import { CALIPERS, caliperText, type CaliperKind, type Spot } from '@chordae/domain/ecg/calipers.ts';
import { scaleText, timeAt, xAt, type Sheet } from '@chordae/domain/ecg/paper.ts';
import { keysOf } from '@chordae/domain/entities/choices.ts';
import { clamp } from 'es-toolkit/math';
import { useRef, type KeyboardEvent, type PointerEvent, type ReactElement, type ReactNode } from 'react';
import classes from './ecg.module.css';
import { Paper } from './Paper.tsx';
import type { CaliperState } from './use-calipers.ts';

/** In millimetres. */
const [LEG, GRIP, LEAST_DRAG] = [9, 1.2, 0.5];
const KEY_STEPS: Record<string, [seconds: number, millivolts: number]> = {
  ArrowLeft: [-0.002, 0],
  ArrowRight: [0.002, 0],
  ArrowUp: [0, -0.01],
  ArrowDown: [0, 0.01],
};

interface Props {
  label: string;
  sheet: Sheet;
  state: CaliperState;
  width?: string;
  children?: ReactNode;
}

/** Paper on which a drag, or Enter, places the chosen caliper. Each leg then moves by pointer or by arrow keys. */
export function MeasuredPaper({ label, sheet, state, width, children }: Props): ReactElement {
  const { calipers, tool, place } = state;
  const drag = useRef<{ kind: CaliperKind; fixed: Spot; moving: number }>();
  const pointOf = ({ time, depth }: Spot): [number, number] => [xAt(sheet, time), depth * sheet.gain];

  function spotOf({ currentTarget, clientX, clientY }: PointerEvent<SVGSVGElement>): Spot {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(currentTarget.getScreenCTM()?.inverse());
    return { time: timeAt(sheet, clamp(x, 0, sheet.width)), depth: clamp(y, 0, sheet.height) / sheet.gain };
  }

  function onPointerDown(event: PointerEvent<SVGSVGElement>): void {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    drag.current ??= { kind: tool, fixed: spotOf(event), moving: 1 };
  }

  function onPointerMove(event: PointerEvent<SVGSVGElement>): void {
    if (!drag.current) return;
    const { kind, fixed, moving } = drag.current;
    const spot = spotOf(event);
    const [[x, y], [fixedX, fixedY]] = [pointOf(spot), pointOf(fixed)];
    // A click that slips must not replace a caliper.
    if (Math.hypot(x - fixedX, y - fixedY) >= LEAST_DRAG) place(kind, moving ? [fixed, spot] : [spot, fixed]);
  }

  function placeByKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || event.target !== event.currentTarget) return;
    const first = {
      time: sheet.from + sheet.seconds * 0.4,
      depth: (10 + 5 * keysOf(CALIPERS).indexOf(tool)) / sheet.gain,
    };
    place(tool, [
      first,
      tool === 'height' ? { ...first, depth: first.depth + 1 } : { ...first, time: first.time + 20 / sheet.speed },
    ]);
  }

  function caliper(kind: CaliperKind, ends: [Spot, Spot]): ReactElement {
    const [[x1, y1], [x2, y2]] = [pointOf(ends[0]), pointOf(ends[1])];
    const isUpright = kind === 'height';
    function onKeyDown(event: KeyboardEvent, end: number): void {
      const [seconds, millivolts] = KEY_STEPS[event.key] ?? [];
      if (event.key === 'Delete') place(kind, undefined);
      if (seconds === undefined || millivolts === undefined) return;
      event.preventDefault();
      event.stopPropagation();
      const { time, depth } = ends[end]!;
      const times = event.shiftKey ? 20 : 1;
      place(kind, ends.with(end, { time: time + seconds * times, depth: depth + millivolts * times }) as [Spot, Spot]);
    }
    return (
      <g key={kind} className={classes.caliper}>
        <line x1={x1} y1={y1} x2={isUpright ? x1 : x2} y2={isUpright ? y2 : y1} strokeDasharray="3 3" />
        <text x={Math.max(x1, isUpright ? x1 + LEG : x2) + 1.5} y={(isUpright ? (y1 + y2) / 2 : y1) + 1}>
          {CALIPERS[kind]} {caliperText(kind, ends)}
        </text>
        {[0, 1].map((end) => (
          <g
            key={end}
            className={classes.leg}
            transform={isUpright ? `translate(${x1} ${end ? y2 : y1}) rotate(90)` : `translate(${end ? x2 : x1} ${y1})`}
            tabIndex={0}
            role="slider"
            aria-label={`${CALIPERS[kind]} caliper, ${end ? 'end' : 'start'}`}
            aria-valuenow={ends[end]![isUpright ? 'depth' : 'time']}
            aria-valuetext={caliperText(kind, ends)}
            onPointerDown={({ button }) =>
              button === 0 && (drag.current = { kind, fixed: ends[1 - end]!, moving: end })
            }
            onKeyDown={(event) => onKeyDown(event, end)}
          >
            <rect x={-GRIP} y={-LEG} width={2 * GRIP} height={2 * LEG} />
            <line y1={-LEG} y2={LEG} />
          </g>
        ))}
      </g>
    );
  }

  return (
    <Paper
      sheet={sheet}
      style={{ width }}
      role="application"
      aria-label={`${label}, ${scaleText(sheet)}`}
      tabIndex={0}
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => (drag.current = undefined)}
      onKeyDown={placeByKey}
    >
      {children}
      {keysOf(CALIPERS).map((kind) => calipers[kind] && caliper(kind, calipers[kind]))}
    </Paper>
  );
}

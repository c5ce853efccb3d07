import { bullsEyeSvg } from '@chordae/domain/reports/bulls-eye.ts';
import {
  segmentName,
  SEGMENTS,
  WALL_SCORE_KEYS,
  WALL_SCORES,
  type Segment,
  type WallScore,
} from '@chordae/domain/reports/wall-motion.ts';
import { Text } from '@mantine/core';
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type MouseEvent, type ReactElement } from 'react';
import classes from './WallMotion.module.css';

/** Left and right go through the segments in their order; down goes towards the apex and up towards the base. */
function moved(index: number, key: string): number | undefined {
  const toApex = [12, 13, 13, 14, 15, 15];
  const fromApex = [6, 8, 9, 11];
  return {
    ArrowRight: (index + 1) % SEGMENTS.length,
    ArrowLeft: (index + SEGMENTS.length - 1) % SEGMENTS.length,
    ArrowDown: index < 6 ? index + 6 : (toApex[index - 6] ?? index),
    ArrowUp: index < 6 ? index : (fromApex[index - 12] ?? index - 6),
  }[key];
}

interface Props {
  stage: string;
  scores: WallScore[];
  /** The score that a click gives. Without it the plot is read-only. */
  brush: WallScore | undefined;
  onChange: (scores: WallScore[]) => void;
}

export function Plot({ stage, scores, brush, onChange }: Props): ReactElement {
  const holder = useRef<HTMLDivElement>(null);
  const [current, setCurrent] = useState(0);
  const svg = bullsEyeSvg(scores);
  useLayoutEffect(() => {
    const drawing = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
    const segment = drawing.querySelector(`[data-segment="${current + 1}"]`);
    segment?.setAttribute('data-current', '');
    // Drawn last, so that no neighbour covers its outline.
    if (segment) drawing.append(segment);
    holder.current?.replaceChildren(drawing);
  }, [svg, current]);

  function onClick({ target }: MouseEvent): void {
    const index = Number((target as Element).closest<SVGElement>('[data-segment]')?.dataset.segment) - 1;
    if (Number.isNaN(index)) return;
    setCurrent(index);
    if (brush) onChange(scores.with(index, scores[index] === brush ? '1' : brush));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const score = brush && WALL_SCORE_KEYS.find((key) => key === event.key.toLowerCase());
    const next = moved(current, score ? 'ArrowRight' : event.key);
    if (next === undefined) return;
    event.preventDefault();
    if (score) onChange(scores.with(current, score));
    setCurrent(next);
  }

  const segment = SEGMENTS[current] as Segment;
  return (
    <>
      <div
        ref={holder}
        className={classes.plot}
        role="application"
        aria-label={`Wall motion, ${stage}`}
        tabIndex={0}
        data-editable={brush}
        onClick={onClick}
        onKeyDown={onKeyDown}
      />
      <Text fz={12} c="dimmed" aria-live="polite">
        {current + 1} {segmentName(segment)}: {WALL_SCORES[scores[current] ?? '-'].label.toLowerCase()}
      </Text>
    </>
  );
}

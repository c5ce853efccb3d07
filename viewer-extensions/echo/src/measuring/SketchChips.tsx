import { TOOLS } from '@chordae/domain/measuring/tools.ts';
import { Button } from '@mantine/core';
import type { ReactElement } from 'react';
import classes from './Measuring.module.css';
import { type Sketch, titleOf } from './sketch.ts';

interface Props {
  sketches: Sketch[];
  selectedId: string | null;
  isLoop: boolean;
  onPick: (sketch: Sketch) => void;
}

/** The clip's drawings, which may lie on any of its frames. */
export function SketchChips({ sketches, selectedId, isLoop, onPick }: Props): ReactElement {
  return (
    <nav className={classes.chips} aria-label="Drawings on this clip">
      {sketches.map((sketch) => (
        <Button
          key={sketch.id}
          size="compact-xs"
          fw={500}
          variant={sketch.id === selectedId ? 'light' : 'default'}
          c={sketch.assignment ? 'var(--good)' : 'var(--accent)'}
          onClick={() => onPick(sketch)}
        >
          {sketch.assignment ? titleOf(sketch.assignment) : `${TOOLS[sketch.tool].label}, not saved`}
          {isLoop && ` · frame ${sketch.frame}`}
        </Button>
      ))}
    </nav>
  );
}

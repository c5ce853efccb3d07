import type { Clip } from '@chordae/domain/images/clip.ts';
import { labelLines } from '@chordae/domain/measuring/drawn-readings.ts';
import { measure, TOOLS } from '@chordae/domain/measuring/tools.ts';
import type { MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import { ActionIcon, Button, CloseButton, Group, Text, Tooltip } from '@mantine/core';
import { IconTrash } from '@tabler/icons-react';
import { type ReactElement, useState } from 'react';
import { AssignList } from './AssignList.tsx';
import classes from './Measuring.module.css';
import { type Sketch, titleOf } from './sketch.ts';

interface Props {
  clip: Clip;
  sketch: Sketch;
  /** Why nothing can be stored, or null. */
  readOnly: string | null;
  currentValue: (key: MeasurementKey) => string | undefined;
  onAssign: (key: MeasurementKey) => void;
  onRemove: () => void;
  onClose: () => void;
}

/** The selected drawing's numbers and what can be done with them, in the corner farthest from it. */
export function ResultCard({ clip, sketch, readOnly, currentValue, onAssign, onRemove, onClose }: Props): ReactElement {
  const { tool, points, assignment } = sketch;
  const [reassigning, setReassigning] = useState(false);
  const result = measure(clip, sketch);
  const across = points.map(([x]) => x);
  const side = Math.min(...across) + Math.max(...across) > clip.columns ? 'left' : 'right';
  const assignable = !('problem' in result) && !readOnly;
  return (
    <section className={classes.card} data-side={side} aria-label="Result">
      <Group gap={2} wrap="nowrap">
        <Text size="xs" fw={600} flex={1}>
          {assignment ? titleOf(assignment) : TOOLS[tool].label}
        </Text>
        {!(readOnly && assignment) && (
          <Tooltip label="Remove (Delete)">
            <ActionIcon size="sm" aria-label="Remove drawing" onClick={onRemove}>
              <IconTrash size={15} stroke={1.6} />
            </ActionIcon>
          </Tooltip>
        )}
        <CloseButton size="sm" aria-label="Close result" onClick={onClose} />
      </Group>
      {'problem' in result ? (
        <Text size="xs" c="var(--bad)" role="alert">
          No measurement. {result.problem}
        </Text>
      ) : (
        <output className={classes.values}>
          {labelLines(result).map((line) => (
            <span key={line}>{line}</span>
          ))}
        </output>
      )}
      {readOnly && (
        <Text size="xs" c="dimmed">
          {readOnly}
        </Text>
      )}
      {assignable && assignment && !reassigning && (
        <Button variant="default" size="compact-xs" onClick={() => setReassigning(true)}>
          Assign to another…
        </Button>
      )}
      {assignable && (!assignment || reassigning) && (
        <AssignList tool={tool} measured={result} currentValue={currentValue} onAssign={onAssign} />
      )}
    </section>
  );
}

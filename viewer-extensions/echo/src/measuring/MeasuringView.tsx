import type { Clip } from '@chordae/domain/images/clip.ts';
import { measure } from '@chordae/domain/measuring/tools.ts';
import { CATALOGUE, type MeasurementKey } from '@chordae/domain/measurements/catalogue.ts';
import type { ViewerTool } from '@chordae/domain/measurements/entry.ts';
import { formatWithUnit } from '@chordae/domain/measurements/format.ts';
import type { StressGrid } from '@chordae/domain/playback/stress-grid.ts';
import { sheetQuery } from '@chordae/ui/study/measurement-sheet.ts';
import { usePreference } from '@chordae/ui/accounts/preference.ts';
import { Button, Group, Loader, SegmentedControl } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useMemo } from 'react';
import { useKeys } from '../commands/keys.ts';
import type { MeasuringRequest } from '../reading/state.ts';
import { DrawingSurface } from './DrawingSurface.tsx';
import { Hint } from './Hint.tsx';
import classes from './Measuring.module.css';
import { ResultCard } from './ResultCard.tsx';
import type { Sketch } from './sketch.ts';
import { SketchChips } from './SketchChips.tsx';
import { StageChoice, useStage } from './StageChoice.tsx';
import { toolsFor } from './tool-choice.ts';
import { isTraced, ToolButtons } from './ToolButtons.tsx';
import { toolInHand, useIntent } from './use-intent.ts';
import { useSketches } from './use-sketches.ts';

interface Props {
  studyId: string;
  clip: Clip;
  /** Null unless it is a stress study. */
  grid: StressGrid | null;
  /** From 1. */
  frame: number;
  /** A new object each time that the reader asks. */
  request: MeasuringRequest;
  onFrame: (frame: number) => void;
  onClose: () => void;
}

export function MeasuringView({ studyId, clip, grid, frame, request, onFrame, onClose }: Props): ReactElement {
  const sheet = useQuery(sheetQuery(studyId)).data;
  const sketches = useSketches(studyId, sheet?.readings);
  const [intent, change] = useIntent(request);
  const { target, lastRemoved } = intent;
  const measuredStages = sheet?.data.map((value) => value.stage) ?? [];
  const staging = useStage(clip, grid, measuredStages, request.type === 'measure' ? request.stage : null);
  const { stage } = staging;

  const [tracing, setTracing] = usePreference('viewer.tracing');
  const byPoints = tracing === 'Points';
  const readOnly = sheet?.readOnly ?? null;
  const tool = toolInHand(intent, clip);
  const onClip = useMemo(
    () => sketches.all.filter(({ studyFileId }) => studyFileId === clip.studyFileId),
    [sketches.all, clip.studyFileId],
  );
  const requested = sheet?.readings.find(({ id }) => request.type === 'showFrame' && id === request.readingId);
  const selectedId = intent.selectedId === undefined ? requested?.drawing?.id : intent.selectedId;
  const selected = onClip.find((sketch) => sketch.id === selectedId && sketch.frame === frame);

  function assign(sketch: Sketch, name: MeasurementKey): void {
    sketches.put({ ...sketch, assignment: { name, stage } });
    change({ selectedId: null, target: null, lastRemoved: undefined });
  }

  function onDrawn(sketch: Sketch): void {
    const fitsTarget =
      target && CATALOGUE[target].tools?.includes(sketch.tool) && !('problem' in measure(clip, sketch));
    if (fitsTarget && !sketch.assignment && !readOnly) return assign(sketch, target);
    sketches.put(sketch);
    change({ selectedId: sketch.id, lastRemoved: undefined });
  }

  function removeSelected(): void {
    if (!selected || (readOnly && selected.assignment)) return;
    sketches.remove(selected);
    change({ selectedId: null, lastRemoved: selected });
  }

  function undoRemoval(): void {
    if (lastRemoved) sketches.put(lastRemoved);
    change({ lastRemoved: undefined });
  }

  function currentValue(key: MeasurementKey): string | undefined {
    const found = sheet?.data.find((value) => value.key === key && value.stage === stage);
    return found && formatWithUnit(key, found.value, sheet?.subject);
  }

  function chooseTool(chosen: ViewerTool): void {
    const keepsTarget = target && CATALOGUE[target].tools?.includes(chosen);
    change({ wanted: chosen, pickedOn: clip.studyFileId, target: keepsTarget ? target : null, selectedId: null });
  }

  useKeys({ Delete: removeSelected, Backspace: removeSelected, 'Ctrl+Z': undoRemoval });

  return (
    <div className={classes.view} data-testid="measuring">
      <div className={classes.bar} role="toolbar" aria-label="Measuring tools">
        <ToolButtons tools={toolsFor(clip)} active={tool} onChoose={chooseTool} />
        <Group gap={8} ml="auto" pl={8} wrap="nowrap">
          {sketches.isSaving && <Loader size={14} aria-label="Saving" />}
          {tool && isTraced(tool) && (
            <SegmentedControl
              aria-label="Trace by"
              data={['Drag', 'Points']}
              value={byPoints ? 'Points' : 'Drag'}
              onChange={setTracing}
              p={1}
            />
          )}
          <StageChoice {...staging} />
          <Button variant="default" size="compact-xs" h={26} onClick={onClose}>
            Done
          </Button>
        </Group>
      </div>
      <div className={classes.stage}>
        <DrawingSurface
          key={clip.studyFileId}
          {...{ clip, frame, tool, byPoints, onFrame, onDrawn }}
          sketches={onClip}
          selectedId={selected?.id ?? null}
          readOnly={readOnly !== null}
          onSelect={(id) => change({ selectedId: id })}
        />
        <div className={classes.footer}>
          <SketchChips
            sketches={onClip}
            selectedId={selected?.id ?? null}
            isLoop={clip.frameCount > 1}
            onPick={(sketch) => {
              onFrame(sketch.frame);
              change({ selectedId: sketch.id });
            }}
          />
          {lastRemoved && (
            <Button variant="default" size="compact-xs" onClick={undoRemoval}>
              Undo removal
            </Button>
          )}
          <Hint {...{ clip, intent, byPoints }} />
        </div>
        {selected && (
          <ResultCard
            key={selected.id}
            {...{ clip, readOnly, currentValue }}
            sketch={selected}
            onAssign={(name) => assign(selected, name)}
            onRemove={removeSelected}
            onClose={() => change({ selectedId: null })}
          />
        )}
      </div>
    </div>
  );
}

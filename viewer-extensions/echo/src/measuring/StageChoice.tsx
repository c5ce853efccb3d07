import type { Clip } from '@chordae/domain/images/clip.ts';
import { normaliseStage, type Stage } from '@chordae/domain/measurements/readings.ts';
import type { StressGrid } from '@chordae/domain/playback/stress-grid.ts';
import { NativeSelect } from '@mantine/core';
import { type ReactElement, useState } from 'react';

interface Staging {
  stage: Stage;
  choices: Stage[];
  onChoose: (stage: Stage) => void;
}

/**
 * The stress stage under which a new reading goes: the clip's own, so that a peak frame is never filed under rest.
 * The stage of the row that the reader started from counts where the clip has none, or calls it something else.
 */
export function useStage(clip: Clip, grid: StressGrid | null, measured: Stage[], requested: Stage): Staging {
  const [chosen, setChosen] = useState<{ studyFileId: string; stage: Stage }>();
  const placed = grid?.placed.find((entry) => entry.clip.studyFileId === clip.studyFileId);
  const name = grid && (placed?.stage.name ?? clip.stress.stageName);
  const own = normaliseStage(name);
  const isSynonym = own !== null && requested !== null && !measured.includes(own);
  const usual = !name || isSynonym ? requested : own;
  const named = grid?.stages.map((stage) => normaliseStage(stage.name)) ?? [];
  return {
    stage: chosen?.studyFileId === clip.studyFileId ? chosen.stage : usual,
    choices: [...new Set([null, ...named, ...measured, usual])],
    onChoose: (stage: Stage) => setChosen({ studyFileId: clip.studyFileId, stage }),
  };
}

export function StageChoice({ stage, choices, onChoose }: Staging): ReactElement | null {
  if (choices.length < 2) return null;
  return (
    <NativeSelect
      aria-label="Stage of new readings"
      value={stage ?? ''}
      data={choices.map((choice) => ({ value: choice ?? '', label: `Stage: ${choice ?? 'Rest'}` }))}
      onChange={(event) => onChoose(event.currentTarget.value || null)}
    />
  );
}

import { isStack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { normaliseStage } from '@chordae/domain/measurements/readings.ts';
import { postToStudy, type StudyMessage, useStudyMessages } from '@chordae/ui/study/study-channel.ts';
import { toastError } from '@chordae/ui/feedback/toast.ts';
import { useEffect } from 'react';
import type { CommandContext } from '../commands/command.ts';
import { clipToMeasure } from '../measuring/use-intent.ts';
import { isPlayable } from '../player/preload.ts';
import { focusedSlot } from '../scenes/scene.ts';
import { frameShown, startMeasuring } from './measured-frame.ts';
import type { Reading } from './state.ts';

/** Does what the work pane asks of the images, from this window or from the dual-screen one. */
export function usePaneRequests({ store, study, clips, view }: CommandContext): void {
  const withId = (id: string | null | undefined): Clip | undefined =>
    clips.find((clip: Clip) => clip.studyFileId === id);
  // The pane's choice of a previous study must not outlast the comparison.
  useEffect(
    () =>
      store.subscribe(({ comparison }: Reading, before: Reading) => {
        if (before.comparison && !comparison) postToStudy(study.id, { type: 'compareWith', previousStudyId: null });
      }),
    [store, study.id],
  );
  useStudyMessages(study.id, (message: StudyMessage) => {
    if (message.type === 'compareWith') {
      const studyId = message.previousStudyId;
      const comparison = studyId && studyId !== study.id ? { studyId, focusedId: null, inFocus: false } : null;
      store.setState(comparison ? { comparison, measuring: null, enlarged: false } : { comparison });
    } else if (message.type === 'showFrame') {
      const clip = withId(message.studyFileId);
      if (clip) startMeasuring(store, message, clip, Math.min(message.frame, clip.frameCount));
      else toastError('Error loading images', 'That image is no longer part of this study.');
    } else {
      const inView =
        withId(focusedSlot(view.scene)?.key) ?? withId(store.getState().focusedId) ?? clips.find(isPlayable);
      if (!inView || isStack(inView)) return toastError('Nothing to measure', 'This study has no ultrasound images.');
      const isOfStage = (clip: Clip): boolean =>
        view.grid?.placed.some(
          (placed) => placed.clip === clip && normaliseStage(placed.stage.name) === message.stage,
        ) ?? false;
      const clip = clipToMeasure(message, inView, clips, isOfStage);
      startMeasuring(store, message, clip, frameShown(store.getState(), clip));
    }
  });
}

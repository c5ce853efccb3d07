import { isStack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { api } from '@chordae/ui/client/api.ts';
import { toastError, toastSuccess } from '@chordae/ui/feedback/toast.ts';
import { placeIn } from '../ct/series-view.ts';
import { isPlayable } from '../player/preload.ts';
import { frameShown, startMeasuring } from '../reading/measured-frame.ts';
import type { Reading } from '../reading/state.ts';
import { focusedSlot } from '../scenes/scene.ts';
import { type Command, type CommandContext, when } from './command.ts';

export type ToolCommand =
  | 'measure'
  | 'area'
  | 'keyImage'
  | 'exportVideo'
  | 'contrast'
  | 'shortcuts'
  | 'togglePane'
  | 'fullScreen';

export function toolCommands(context: CommandContext, clip: Clip | undefined): Record<ToolCommand, Command> {
  const { store, study, view } = context;
  // A reading or a key image taken from another study would be filed under this one.
  const shown = focusedSlot(view.scene)?.previous ? undefined : clip;
  const own = shown && isPlayable(shown) && view.kind !== 'series' ? shown : undefined;
  const open = (dialog: Reading['dialog']): void =>
    store.setState({ dialog: store.getState().dialog === dialog ? null : dialog });
  const measure = (tool: 'distance' | 'area'): Command =>
    own && (() => startMeasuring(store, { type: 'tool', tool }, own, frameShown(store.getState(), own)));
  function keep(kept: Clip): void {
    const reading = store.getState();
    const { studyFileId, frame } = isStack(kept)
      ? kept.slices[placeIn(reading.series, kept)[2]]!
      : { studyFileId: kept.studyFileId, frame: frameShown(reading, kept) };
    api.post(`/api/entity/StudyEntity/${study.id}/keyImages`, { studyFileId, frame }).then(
      () => toastSuccess('Key image added to the report'),
      (error: unknown) => toastError('The key image was not added', error),
    );
  }
  return {
    measure: measure('distance'),
    area: measure('area'),
    keyImage: shown && when(shown.problem === null && study.actions.includes('report'), () => keep(shown)),
    exportVideo: when(study.actions.includes('update') && own && own.frameCount > 1, () => open('export')),
    contrast: () => open('contrast'),
    shortcuts: () => open('shortcuts'),
    togglePane: context.togglePane,
    fullScreen: context.toggleFullScreen,
  };
}

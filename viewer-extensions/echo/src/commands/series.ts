import { planesOf } from '@chordae/domain/ct/planes.ts';
import { isStack, type Stack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { changeSeries, placeIn, type SeriesView, showPicture } from '../ct/series-view.ts';
import type { ReadingStore } from '../reading/state.ts';
import { type Command, type CommandContext, when } from './command.ts';

export type SeriesCommand = 'threePlanes' | 'windowTool' | 'locateTool' | 'lengthTool';

export function stepThrough(store: ReadingStore, stack: Stack, by: number): void {
  const { series } = store.getState();
  const plane = planesOf(stack)[series.activePlane]!;
  showPicture(store, stack, plane, placeIn(series, stack)[plane.axes[2]] + by);
}

export function seriesCommands({ store }: CommandContext, clip: Clip | undefined): Record<SeriesCommand, Command> {
  const change = (next: (series: SeriesView) => Partial<SeriesView>): Command =>
    when(isStack(clip), () => changeSeries(store, next(store.getState().series)));
  return {
    threePlanes: change(({ threePlanes }) => ({
      threePlanes: !threePlanes,
      tool: threePlanes ? 'window' : 'locate',
      activePlane: 0,
    })),
    windowTool: change(() => ({ tool: 'window' })),
    locateTool: change(() => ({ tool: 'locate', threePlanes: true })),
    lengthTool: change(() => ({ tool: 'length' })),
  };
}

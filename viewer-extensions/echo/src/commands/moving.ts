import type { Clip } from '@chordae/domain/images/clip.ts';
import { GRID_OF_FOUR, SINGLE } from '@chordae/domain/playback/paging.ts';
import { wrap } from '@chordae/domain/playback/timeline.ts';
import { focusedSlot, type Slot } from '../scenes/scene.ts';
import { type Command, type CommandContext, when } from './command.ts';

export type MovingCommand =
  | 'nextPage'
  | 'previousPage'
  | 'nextCell'
  | 'nextUnseen'
  | 'grid'
  | 'enlarge'
  | 'stress'
  | 'stressAxis'
  | 'nextCapture'
  | 'back';

export function movingCommands(context: CommandContext, clip: Clip | undefined): Record<MovingCommand, Command> {
  const { store, clips, view, setLayout } = context;
  const { scene, kind } = view;
  const { slots, layout } = scene;
  const now = store.getState;
  const captures = focusedSlot(scene)?.captures;
  const hasLayout = kind === 'standard' || kind === 'comparison';
  return {
    nextPage: when(scene.page.count > 1, () => scene.turn(1)),
    previousPage: when(scene.page.count > 1, () => scene.turn(-1)),
    nextCell: () => slots[wrap(slots.findIndex((slot: Slot) => slot.focused) + 1, slots.length)]?.focus(),
    nextUnseen(): void {
      const isWanted = ({ studyFileId: id }: Clip): boolean =>
        !now().seen.includes(id) && !slots.some((slot: Slot) => slot.key === id);
      const unseen = clips.slice(clip ? clips.indexOf(clip) + 1 : 0).find(isWanted) ?? clips.find(isWanted);
      if (unseen) scene.show(unseen);
    },
    grid: when(kind !== 'series', () =>
      setLayout(layout.rows > 1 || (kind === 'standard' && layout.columns > 1) ? SINGLE : GRID_OF_FOUR),
    ),
    enlarge: when(hasLayout || kind === 'stress', () => store.setState({ enlarged: !now().enlarged })),
    stress: when(view.grid, () =>
      store.setState({ stress: kind !== 'stress', focusedId: clip?.studyFileId, measuring: null, comparison: null }),
    ),
    stressAxis: when(kind === 'stress', () => {
      const { stressPosition } = now();
      store.setState({ stressPosition: { ...stressPosition, by: stressPosition.by === 'view' ? 'stage' : 'view' } });
    }),
    nextCapture: when(captures && captures.all.length > 1, () => {
      const next = clip && captures?.all[wrap(captures.all.indexOf(clip) + 1, captures.all.length)];
      if (next) captures?.choose(next);
    }),
    back(): void {
      const { measuring, enlarged } = now();
      store.setState(measuring ? { measuring: null } : enlarged ? { enlarged: false } : { comparison: null });
    },
  };
}

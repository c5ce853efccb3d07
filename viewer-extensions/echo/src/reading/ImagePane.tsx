import { mainStack } from '@chordae/domain/ct/stacks.ts';
import type { Clip } from '@chordae/domain/images/clip.ts';
import { type Layout, layoutName, layoutNamed } from '@chordae/domain/playback/paging.ts';
import type { PlacedClip } from '@chordae/domain/playback/stress-grid.ts';
import type { StudyRecord } from '@chordae/domain/worklist/records.ts';
import { Contained } from '@chordae/ui/feedback/Contained.tsx';
import { usePreference } from '@chordae/ui/accounts/preference.ts';
import { EmptyState } from '@chordae/ui/feedback/States.tsx';
import { IconPhotoOff } from '@tabler/icons-react';
import { type CSSProperties, lazy, type MouseEvent, type ReactElement, type ReactNode, useRef, useState } from 'react';
import { CineGrid } from '../cine/CineGrid.tsx';
import { showCompared } from '../scenes/comparison-scene.ts';
import { focusedSlot } from '../scenes/scene.ts';
import { titleOf } from '../scenes/stress-scene.ts';
import { useImageView } from '../scenes/use-view.ts';
import { commandsFor } from '../commands/all.ts';
import { ComparisonBar } from './ComparisonBar.tsx';
import classes from './ImagePane.module.css';
import { CONTROLS_PREFERENCE, LAYOUT_PREFERENCE } from './preferences.ts';
import { type Shortcut, useShortcuts } from '../commands/shortcuts.ts';
import { createReading, ReadingContext, useReading, useReadingStore } from './state.ts';
import { StressBar } from './StressBar.tsx';
import { Thumbnails, UnseenCount } from './Thumbnails.tsx';
import { Toolbar } from './Toolbar.tsx';
import { CommandsContext } from './ToolButton.tsx';
import { usePaneRequests } from './use-pane-requests.ts';

const Measuring = lazy(() => import('./Measuring.tsx'));
const ShortcutSheet = lazy(() => import('./ShortcutSheet.tsx'));
const ExportDialog = lazy(async () => ({ default: (await import('../export/ExportDialog.tsx')).ExportDialog }));

export interface ImagePaneProps {
  userId: string;
  study: StudyRecord;
  clips: Clip[];
  /** The first loops are playing, so whatever would have delayed them may now load. */
  settled: boolean;
  fullScreen: boolean;
  reportingShortcuts: Shortcut[];
  togglePane: () => void;
  toggleFullScreen: () => void;
}

/** The images of one study. Give it the study's id as its key. */
export function ImagePane(props: ImagePaneProps): ReactElement {
  const [store] = useState(() =>
    createReading(props.userId, props.study.id, mainStack(props.clips)?.studyFileId ?? null),
  );
  return (
    <ReadingContext.Provider value={store}>
      <Images {...props} />
    </ReadingContext.Provider>
  );
}

function Images(props: ImagePaneProps): ReactElement {
  const { study, clips, settled, fullScreen } = props;
  const store = useReadingStore();
  const dialog = useReading((reading) => reading.dialog);
  const [layoutChoice, chooseLayout] = usePreference(LAYOUT_PREFERENCE);
  const [controls, chooseControls] = usePreference(CONTROLS_PREFERENCE);
  const layout = layoutNamed(layoutChoice ?? null);
  const controlsPinned = controls === 'always';
  function setLayout(next: Layout): void {
    store.setState({ enlarged: false, stress: false, measuring: null });
    chooseLayout(layoutName(next));
  }

  const view = useImageView(study, clips, layout);
  const context = { ...props, store, view, setLayout };
  const commands = commandsFor(context);
  useShortcuts(commands);
  usePaneRequests(context);

  const { kind, scene, grid, previous } = view;
  const focused = focusedSlot(scene);
  const closeDialog = (): void => store.setState({ dialog: null });
  const strip = { clips: settled ? clips : [], slots: scene.slots };
  return (
    <CommandsContext.Provider value={commands}>
      <Surface>
        <Toolbar
          {...{ view, layout, controlsPinned, fullScreen }}
          onLayout={setLayout}
          onControlsPinned={(pinned: boolean) => chooseControls(pinned ? 'always' : 'pointed')}
        />
        <div className={classes.body}>
          {!fullScreen && clips.length > 0 && (
            <Thumbnails
              {...strip}
              heading={<UnseenCount clips={clips} onNext={commands.nextUnseen} />}
              labels={new Map(grid?.placed.map((placed: PlacedClip) => [placed.clip, titleOf(placed)]))}
              target={kind === 'stress' ? focused : undefined}
              onShow={scene.show}
            />
          )}
          <div className={classes.main}>
            {kind === 'stress' && grid && <StressBar view={view} grid={grid} />}
            {kind === 'comparison' && <ComparisonBar together={view.beatTogether} />}
            <Contained title="Error loading images">
              {scene.slots.length === 0 ? (
                <EmptyState title="No images yet" icon={<IconPhotoOff size={28} stroke={1.5} />}>
                  They will appear here as they arrive.
                </EmptyState>
              ) : kind === 'measuring' && focused?.clip ? (
                <Measuring
                  studyId={study.id}
                  grid={grid}
                  clip={focused.clip}
                  number={clips.indexOf(focused.clip) + 1}
                />
              ) : (
                <CineGrid view={view} clips={clips} controlsPinned={controlsPinned} />
              )}
            </Contained>
          </div>
          {!fullScreen && kind === 'comparison' && previous && (
            <Thumbnails
              {...strip}
              previous
              clips={previous.clips}
              heading={previous.title}
              onShow={(clip: Clip) => showCompared(store, clip, true)}
            />
          )}
        </div>
      </Surface>
      <Contained key={dialog} title="The dialog could not be opened" loading={null}>
        {dialog === 'shortcuts' && <ShortcutSheet reporting={props.reportingShortcuts} onClose={closeDialog} />}
        {dialog === 'export' && focused?.clip && <ExportDialog clip={focused.clip} onClose={closeDialog} />}
      </Contained>
    </CommandsContext.Provider>
  );
}

/** Sets the pictures' contrast, and keeps the keyboard with the images after a click among them. */
function Surface({ children }: { children: ReactNode }): ReactElement {
  const pane = useRef<HTMLDivElement>(null);
  const filter = useReading(({ contrast, brightness }) =>
    contrast === 1 && brightness === 1 ? 'none' : `brightness(${brightness}) contrast(${contrast})`,
  );
  function takeKeyboard({ target }: MouseEvent): void {
    // A button that kept the focus would take the next Space for itself.
    const active = document.activeElement;
    if (!pane.current?.contains(target as Node) || active?.closest('input:not([type=range]), [role=dialog]')) return;
    pane.current.focus({ preventScroll: true });
  }
  const style = { '--picture-filter': filter } as CSSProperties;
  return (
    <div ref={pane} className={classes.pane} style={style} tabIndex={-1} onMouseUp={takeKeyboard}>
      {children}
    </div>
  );
}

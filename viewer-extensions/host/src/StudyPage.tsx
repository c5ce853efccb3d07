import { type CurrentUser, hasBackendAccess } from '@chordae/domain/access/current-user.ts';
import { isRefusal } from '@chordae/domain/errors.ts';
import { isHolterLike } from '@chordae/domain/holter/status.ts';
import { Contained } from '@chordae/ui/feedback/Contained.tsx';
import { preferencesQuery } from '@chordae/ui/accounts/preference.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { ArchivedNotice, useRestoredToast } from '@chordae/ui/archive/ArchivedNotice.tsx';
import { useStudy } from '@chordae/ui/study/study.ts';
import { clipsQuery } from '@chordae/viewer-echo/reading/clips.ts';
import { ImagePane } from '@chordae/viewer-echo/reading/ImagePane.tsx';
import { prefetchStudy } from '@chordae/viewer-echo/reading/prefetch.ts';
import { Button } from '@mantine/core';
import { useFullscreen } from '@mantine/hooks';
import { useQuery } from '@tanstack/react-query';
import { type ReactElement, useState } from 'react';
import { DocumentsPane, useRightPanels, type WorkPanel } from './panels.ts';
import { leave } from './portal.ts';
import { SidePane } from './SidePane.tsx';
import { StudyHeader } from './StudyHeader.tsx';
import classes from './StudyPage.module.css';
import type { Popout } from './use-popout.ts';
import { useStartUp } from './use-start-up.ts';

const PANE_BUTTONS = { report: 'Report', preview: 'Preview' };
const REPORTING_SHORTCUTS = [
  { label: 'Normal study', keys: ['Alt+N'] },
  { label: 'Compare with the last study', keys: ['Alt+P'] },
  { label: 'Add a conclusion', keys: ['Alt+C'] },
  { label: 'Mark a critical finding', keys: ['Alt+K'] },
  { label: 'Amend a signed report', keys: ['Alt+A'] },
  { label: 'Save', keys: ['Ctrl+S'] },
  { label: 'Confirm', keys: ['Ctrl+Enter'] },
  { label: 'Go to a tab', keys: ['Alt+1…5'] },
  { label: 'Close the study', keys: ['Alt+Q'] },
];

interface Props {
  studyId: string;
  /** Undefined while it loads. */
  user: CurrentUser | undefined;
  popout: Popout;
}

/** The patient across the top, the images on the left and the work pane on the right. */
export function StudyPage({ studyId, user, popout }: Props): ReactElement {
  const study = useStudy(studyId);
  const clips = useQuery(clipsQuery(studyId));
  const preferences = useQuery(preferencesQuery);
  const isHolter = study.data !== undefined && isHolterLike(study.data.studyType);
  const settled = useStartUp(studyId, !isHolter) || isHolter;
  useRestoredToast(study.data?.storage);
  // A CT with slices missing would mislead.
  const isAway = clips.data?.every((clip) => clip.archived) || clips.data?.some((clip) => clip.archived && clip.slice);
  const archived = study.data?.storage === 'AVAILABLE' ? undefined : study.data;
  const panels = useRightPanels();
  const { fullscreen, toggle: toggleFullScreen } = useFullscreen();
  const [tab, setTab] = useState('report');
  const [collapsed, setCollapsed] = useState(false);
  const paneShows = !collapsed && !fullscreen;

  function showPane(shows: boolean): void {
    setCollapsed(!shows);
    if (shows && fullscreen) void toggleFullScreen();
  }

  // A study that was deleted or put out of reach goes at once. A dropped network leaves it on screen.
  if (study.error && (!study.data || isRefusal(study.error))) {
    const missing =
      isRefusal(study.error) && new Error('It may have been deleted, or belong to a site that you cannot access.');
    return (
      <div className={classes.page}>
        <StudyHeader study={undefined}>{null}</StudyHeader>
        <ErrorState
          title={missing ? "Study doesn't exist" : 'There was an error loading the study:'}
          error={missing || study.error}
          onRetry={missing ? undefined : study.refetch}
        />
      </div>
    );
  }

  function images(): ReactElement {
    if (study.data && isHolter) {
      return (
        <Contained title="The documents could not be shown">
          <DocumentsPane study={study.data} />
        </Contained>
      );
    }
    if (clips.error && !clips.data)
      return <ErrorState title="Error loading images" error={clips.error} onRetry={clips.refetch} />;
    if (!study.data || !clips.data || !user || preferences.isPending) return <LoadingState />;
    if (archived && isAway) return <ArchivedNotice study={archived} />;
    return (
      <ImagePane
        userId={user.id}
        study={study.data}
        clips={clips.data}
        settled={settled}
        fullScreen={fullscreen}
        reportingShortcuts={REPORTING_SHORTCUTS}
        togglePane={() => showPane(!paneShows)}
        toggleFullScreen={() => void toggleFullScreen()}
      />
    );
  }

  return (
    <div className={classes.page}>
      <StudyHeader study={study.data}>
        {user && hasBackendAccess(user) && (
          <Button component="a" href="/admin" target="_blank" variant="subtle" color="gray">
            Admin
          </Button>
        )}
        {popout.isOpen ? (
          <Button variant="default" onClick={popout.close}>
            Bring the report back
          </Button>
        ) : (
          Object.entries(PANE_BUTTONS).map(([name, text]) => {
            const pressed = paneShows && tab === name;
            const onClick = (): void => {
              setTab(name);
              showPane(!pressed);
            };
            return (
              <Button key={name} variant={pressed ? 'light' : 'default'} aria-pressed={pressed} onClick={onClick}>
                {text}
              </Button>
            );
          })
        )}
      </StudyHeader>
      <div className={classes.body}>
        <main className={classes.images}>
          {archived && !isAway && <ArchivedNotice study={archived} asBar />}
          <div className={classes.pane}>{images()}</div>
        </main>
        {!popout.isOpen && (
          <SidePane hidden={!paneShows}>
            <Contained title="The work pane could not be shown">
              {settled &&
                panels.map(({ id, content: Panel }: WorkPanel) => (
                  <Panel
                    key={id}
                    studyId={studyId}
                    tab={tab}
                    onTabChange={setTab}
                    onCollapse={() => showPane(false)}
                    onPopout={popout.open}
                    onLeave={leave}
                    onUpcoming={prefetchStudy}
                  />
                ))}
            </Contained>
          </SidePane>
        )}
      </div>
    </div>
  );
}

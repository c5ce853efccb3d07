import { useCurrentUser } from '@chordae/ui/accounts/current-user.ts';
import { warmPdfViewer } from '@chordae/ui/documents/FileViewer.tsx';
import { preferencesQuery } from '@chordae/ui/accounts/preference.ts';
import { queryClient } from '@chordae/ui/client/query-client.ts';
import { forgetStudy } from '@chordae/viewer-echo/reading/prefetch.ts';
import { type ReactElement, useEffect } from 'react';
import { routeOhif } from './ohif/start.ts';
import { DocumentsPane, workPane } from './panels.ts';
import { useShown } from './portal.ts';
import { StudyPage } from './StudyPage.tsx';
import { usePopout } from './use-popout.ts';

/** The frame shares the portal's thread, so the page that the user asked for is drawn first. */
const PORTAL_FIRST_MS = 400;

function warmUp(): void {
  void queryClient.prefetchQuery(preferencesQuery);
  void workPane.warm();
  void DocumentsPane.warm();
  requestIdleCallback(warmPdfViewer);
  routeOhif(null);
}

export function Viewer(): ReactElement | null {
  const studyId = useShown((shown) => shown.studyId);
  const { data: user } = useCurrentUser();
  const popout = usePopout(studyId);

  // With no study open, the time goes to loading all that the next one will need.
  useEffect(() => {
    if (studyId) return () => forgetStudy(studyId);
    const timer = setTimeout(warmUp, PORTAL_FIRST_MS);
    return () => clearTimeout(timer);
  }, [studyId]);

  // When the sign-in ends, the portal asks for it again and then comes back here.
  if (!studyId || user === null) return null;
  return <StudyPage key={studyId} studyId={studyId} user={user} popout={popout} />;
}

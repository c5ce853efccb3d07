import { viewerAddress } from '@chordae/ui/study/viewer-frame.ts';
import { useOhif } from '@chordae/viewer-echo/ohif/session.ts';
import { ohifConfig } from './config.ts';

/** The address of OHIF's script, which the build fills in. */
declare const OHIF_ENTRY: string;

let started = false;

function start(): void {
  started = true;
  // OHIF ends this timer at its first image, and expects the page to have started it.
  console.time('scriptToView');
  Object.assign(window, {
    PUBLIC_URL: '/',
    config: ohifConfig,
    browserImportFunction: (name: string) => import(/* @vite-ignore */ name),
  });
  const styles = Object.assign(document.createElement('link'), { rel: 'stylesheet', href: '/ohif-scoped.css' });
  const script = Object.assign(document.createElement('script'), { src: OHIF_ENTRY });
  script.addEventListener('error', () => useOhif.setState({ failure: new Error('The server cannot be reached.') }));
  document.head.append(styles, script);
}

function goTo(studyId: string | null): void {
  const address = viewerAddress(studyId);
  if (location.pathname + location.search === address) return;
  // Replaced, never pushed: a frame shares its window's Back button.
  history.replaceState(null, '', address);
  dispatchEvent(new PopStateEvent('popstate'));
}

/** Opens our mode on a study, or with null only gets OHIF ready. The first call loads it. */
export function routeOhif(studyId: string | null): void {
  goTo(studyId);
  if (!started) start();
}

/** OHIF empties its services and its image cache when a mode ends. */
export function leaveOhifMode(): void {
  useOhif.setState({ session: null });
  goTo(null);
}

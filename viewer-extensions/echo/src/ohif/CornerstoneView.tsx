import type { ImagePoint } from '@chordae/domain/measuring/drawing.ts';
import { ErrorState, LoadingState } from '@chordae/ui/feedback/States.tsx';
import { type ReactElement, type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import classes from './CornerstoneView.module.css';
import { hang, type Pane } from './hang.ts';
import { TOOL_GROUP_ID, viewportIdOf } from './ids.ts';
import { imageIdOf, type ImageSource } from './images.ts';
import { type OhifSession, useOhif } from './session.ts';
import type { StackViewport, ToolGroup, WorldPoint } from './types.ts';

/** One of OHIF's viewports once it has drawn. */
export interface ViewHandle extends OhifSession {
  viewport: StackViewport;
  element: HTMLDivElement;
  toolGroup: ToolGroup;
  imageIdOf: (frame: number) => string;
  toImage: (point: WorldPoint) => ImagePoint;
  toWorld: (point: ImagePoint) => WorldPoint;
}

interface Props {
  panes: Pane[];
  onFrame: (frame: number, pane: number) => void;
  /** Given a handle for each pane, and none when the viewports go. */
  onReady: (views: ViewHandle[]) => void;
  /** Shown over the wait, until the viewports have drawn. */
  meanwhile?: ReactNode;
}

function handleFor(session: OhifSession, viewport: StackViewport, source: ImageSource): ViewHandle {
  const [across, down] = source.spacing;
  return {
    ...session,
    viewport,
    element: viewport.element,
    toolGroup: session.servicesManager.services.toolGroupService.getToolGroup(TOOL_GROUP_ID),
    imageIdOf: (frame: number) => imageIdOf(source, frame),
    // The CPU renderer counts from the first pixel's corner, and an image point from its centre.
    toImage: ([x, y]: WorldPoint) => [x / across - 0.5, y / down - 0.5],
    toWorld: ([x, y]: ImagePoint) => [(x + 0.5) * across, (y + 0.5) * down, 0],
  };
}

/** A clip, or the planes of a CT series, in OHIF's tracked Cornerstone viewports. It fills its parent. */
export function CornerstoneView(props: Props): ReactElement {
  const session = useOhif((state) => state.session);
  const failure = useOhif((state) => state.failure);
  useEffect(() => {
    useOhif.setState({ awaited: true });
    return () => useOhif.setState({ awaited: false });
  }, []);
  if (failure)
    return <ErrorState title="The imaging tools did not load" error={failure} onRetry={() => location.reload()} />;
  return (
    <div className={classes.view}>
      {session ? (
        <Viewports key={props.panes.map(({ source }: Pane) => source.id).join()} session={session} {...props} />
      ) : (
        <LoadingState label="Starting the imaging tools…" />
      )}
      {props.meanwhile}
    </div>
  );
}

function Viewports({ session, ...props }: Props & { session: OhifSession }): ReactElement {
  const slot = useRef<HTMLDivElement>(null);
  const latest = useRef(props);
  const [views, setViews] = useState<ViewHandle[]>([]);
  const [error, setError] = useState<unknown>(null);
  useLayoutEffect(() => {
    latest.current = props;
  });

  useEffect(() => {
    const { cornerstone, servicesManager } = session;
    const { Events, RequestType } = cornerstone.Enums;
    const { panes } = latest.current;
    const ended = new AbortController();
    // Cornerstone's events do not bubble.
    const listening = { capture: true, signal: ended.signal };
    const onRender = (): void => {
      const handles = panes.flatMap(({ source }: Pane, index: number) => {
        const viewport = servicesManager.services.cornerstoneViewportService.getCornerstoneViewport(
          viewportIdOf(index),
        );
        // An empty viewport is rendered too.
        return viewport?.getCornerstoneImage() ? handleFor(session, viewport, source) : [];
      });
      if (handles.length < panes.length) return;
      slot.current?.removeEventListener(Events.IMAGE_RENDERED, onRender, listening);
      handles.forEach(({ viewport, element }: ViewHandle, index: number) => {
        const onNewImage = (): void => {
          setError(null);
          latest.current.onFrame(viewport.getCurrentImageIdIndex() + 1, index);
        };
        element.addEventListener(Events.STACK_NEW_IMAGE, onNewImage, listening);
      });
      setViews(handles);
      latest.current.onReady(handles);
    };
    slot.current?.addEventListener(Events.IMAGE_RENDERED, onRender, listening);
    // The last frame stays on the canvas when the next cannot be fetched, and must not be measured as if it were that.
    const onLoadError = (event: Event): void => setError((event as CustomEvent<{ error: unknown }>).detail.error);
    cornerstone.eventTarget.addEventListener(Events.IMAGE_LOAD_ERROR, onLoadError);

    hang(session, panes);
    useOhif.setState({ slot: slot.current });

    return () => {
      ended.abort();
      // Cornerstone would go on loading ahead for viewports that have gone: for a CT, the whole series again.
      cornerstone.imageLoadPoolManager.clearRequestStack(RequestType.Prefetch);
      cornerstone.eventTarget.removeEventListener(Events.IMAGE_LOAD_ERROR, onLoadError);
      latest.current.onReady([]);
      useOhif.setState({ slot: null });
    };
  }, [session]);

  const frames = props.panes.map(({ frame }: Pane) => frame).join();
  useEffect(() => {
    views.forEach(({ viewport, cornerstone, element }: ViewHandle, index: number) => {
      const imageIndex = Number(frames.split(',')[index]) - 1;
      if (viewport.getCurrentImageIdIndex() !== imageIndex)
        void cornerstone.utilities.jumpToSlice(element, { imageIndex });
    });
  }, [views, frames]);

  return (
    <div className={classes.view} data-testid="cornerstone" data-ready={views.length > 0}>
      <div ref={slot} className={`ohif ${classes.slot}`} />
      {(error !== null || views.length === 0) && (
        <div className={classes.cover}>
          {error === null ? <LoadingState /> : <ErrorState title="Error loading images" error={error} />}
        </div>
      )}
    </div>
  );
}

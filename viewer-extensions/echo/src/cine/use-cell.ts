import type { Clip } from '@chordae/domain/images/clip.ts';
import { request } from '@chordae/ui/client/api.ts';
import { announceSignInChange } from '@chordae/ui/accounts/sign-in-events.ts';
import { type RefObject, useCallback, useEffect, useLayoutEffect, useRef, useSyncExternalStore } from 'react';
import { type CellStatus, cellStatus, tellPlayer, watchCell } from '../player/player.ts';
import type { CellSettings } from '../player/protocol.ts';
import { markSeen, releaseCell, useReadingStore } from '../reading/state.ts';

/** A clip that was only paged past has not been seen. */
const SEEN_AFTER_MS = 500;

export function useCellStatus<Part>(id: string, select: (status: CellStatus) => Part): Part {
  const subscribe = useCallback((notify: () => void) => watchCell(id, notify), [id]);
  return useSyncExternalStore(subscribe, () => select(cellStatus(id)));
}

/** Hands a canvas to the playback worker for as long as the cell is on screen. The cell must be keyed by its clip. */
export function usePlayback(
  clip: Clip,
  settings: CellSettings,
  cell: RefObject<HTMLElement>,
  canvas: RefObject<HTMLCanvasElement>,
): void {
  const id = clip.studyFileId;
  const store = useReadingStore();
  const first = useRef({ clip, settings });
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    tellPlayer({ type: 'attach', canvas: canvas.current.transferControlToOffscreen(), ...first.current });
    const stop = watchCell(id, ({ frame, failure }: CellStatus) => {
      if (failure?.status === 401) announceSignInChange();
      if (frame !== null && cell.current?.dataset.frame !== `${frame}`)
        cell.current?.setAttribute('data-frame', `${frame}`);
    });
    return () => {
      stop();
      tellPlayer({ type: 'detach', id });
      releaseCell(store, id);
    };
  }, [id, store, cell, canvas]);

  const { scale, playing, speed, beatsTogether, focused } = settings;
  useLayoutEffect(() => {
    tellPlayer({ type: 'configure', id, settings: { scale, playing, speed, beatsTogether, focused } });
  }, [id, scale, playing, speed, beatsTogether, focused]);

  // The worker cannot wait at the idle lock, but the page's own requests do.
  const isLocked = useCellStatus(id, ({ failure }: CellStatus) => failure?.status === 423);
  const { thumbnail } = clip;
  useEffect(() => {
    if (!isLocked) return;
    request(thumbnail).then(
      () => tellPlayer({ type: 'retry', id }),
      () => undefined,
    );
  }, [isLocked, id, thumbnail]);

  const isWhole = useCellStatus(id, ({ frame, fraction }: CellStatus) => frame !== null && fraction >= 1);
  useEffect(() => {
    if (!isWhole) return undefined;
    const timer = setTimeout(() => markSeen(store, id), SEEN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [isWhole, store, id]);
}

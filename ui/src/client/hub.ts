import { CriticalFinding } from '@chordae/domain/entities/critical-findings.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import type { Change } from '@chordae/domain/hub-events.ts';
import type { QueryKey } from '@tanstack/react-query';
import { io, type Socket } from 'socket.io-client';
import { queryClient } from './query-client.ts';
import { announceSignInChange } from '../accounts/sign-in-events.ts';

const GATHER_MS = 80;
const RECONNECT_MS = 2000;
const stale = new Map<string, QueryKey>();
let socket: Socket | undefined;
let listsDue: ReturnType<typeof setTimeout> | undefined;

/** An arriving study changes many times a second. One refresh answers them all. */
function markStale(queryKey: QueryKey): void {
  if (stale.size === 0) setTimeout(() => void refreshStale(), GATHER_MS);
  stale.set(queryKey.join(' '), queryKey);
}

async function refreshStale(): Promise<void> {
  const keys = [...stale.values()];
  stale.clear();
  await Promise.all(
    keys.map(async (queryKey) => {
      // A request under way may have read before the change. Let it land, so that a stream of changes still shows.
      if (queryClient.isFetching({ queryKey }) > 0) {
        await queryClient.refetchQueries({ queryKey, fetchStatus: 'fetching' }, { cancelRefetch: false });
      }
      await queryClient.invalidateQueries({ queryKey }, { cancelRefetch: false });
    }),
  );
}

function onChanged({ entity, studyId, unlisted, spreadMs = 0 }: Change): void {
  markStale(studyId ? ['study', studyId, entity] : ['study']);
  if (unlisted || ![Study, Patient, CriticalFinding].some(({ name }) => name === entity)) return;
  listsDue ??= setTimeout(() => {
    listsDue = undefined;
    markStale(['studies']);
  }, Math.random() * spreadMs);
}

/**
 * The page's one connection to the hub, opened on first use. It keeps fresh every query whose key begins
 * `['study', studyId, entityName]`, and the lists under `['studies']`.
 */
export function hub(): Socket {
  if (socket) return socket;
  const opened = io({ path: '/studyhub', transports: ['websocket', 'polling'], tryAllTransports: true });
  opened.on('Changed', onChanged);
  opened.on('HeldChanged', () => markStale(['held']));
  // Whatever changed while there was no connection went unheard, the user's own rights included.
  opened.on('connect', () => [['study'], ['studies'], ['held']].forEach(markStale));
  opened.on('connect', announceSignInChange);
  opened.on('disconnect', (reason) => {
    if (reason !== 'io server disconnect') return;
    announceSignInChange();
    opened.connect();
  });
  opened.on('connect_error', ({ message }) => {
    if (message === 'NOT_SIGNED_IN') announceSignInChange();
    else if (!opened.active) setTimeout(() => opened.connect(), RECONNECT_MS);
  });
  socket = opened;
  return opened;
}

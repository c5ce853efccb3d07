import { SignIn } from '@chordae/domain/entities/accounts.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import type { Change } from '@chordae/domain/hub-events.ts';
import { nowIso } from '@chordae/domain/time.ts';
import { isDeepStrictEqual } from 'node:util';
import { Server, type Socket } from 'socket.io';
import { siteIdOf, studyIdOf } from '../../data/audit-trail.ts';
import type { Write } from '../../data/transaction.ts';
import { publicAddress, type Config } from '../config.ts';
import type { Feature, Platform } from '../feature.ts';
import { signInOf, type ActiveSignIn } from '../identity/sign-ins.ts';
import { hasRoomFor, limitMessages } from './socket-limits.ts';

const SUPER_ADMINS = 'superAdmins';
const ACTIVITY = new Set(['lastActive', 'locksAt', 'watched']);
const SPREAD = { msForEachPage: 150, mostMs: 3000 };

export function createHub(config: Config): Server {
  return new Server({
    path: '/studyhub',
    serveClient: false,
    maxHttpBufferSize: 10_000,
    // A WebSocket carries our cookie whichever page opens it.
    allowRequest: ({ headers: { origin, host } }, answer) =>
      answer(null, !origin || origin === publicAddress(config) || URL.parse(origin)?.host === host),
  });
}

/** Not in the socket's `data`, which other processes fetch through Valkey. */
const signIns = new WeakMap<Socket, ActiveSignIn>();

const rightsOf = ({ actor }: ActiveSignIn): unknown[] => [actor.superAdmin, actor.userType, actor.sites];

/**
 * Reads the sign-in again: at once, since a change during the handshake found the socket in no room,
 * and then each time that the lock falls due, since activity puts it off.
 */
async function keepWhileAdmitted(platform: Platform, socket: Socket): Promise<void> {
  const signIn = await signInOf(platform, socket.request).catch(() => undefined);
  const isAdmitted = signIn && !signIn.hold && isDeepStrictEqual(rightsOf(signIn), rightsOf(signIns.get(socket)!));
  if (!isAdmitted || !socket.connected) return void socket.disconnect(true);
  const cancel = (): void => clearTimeout(timer);
  const timer = setTimeout(
    () => {
      socket.off('disconnect', cancel);
      void keepWhileAdmitted(platform, socket);
    },
    Date.parse(signIn.locksAt) - Date.now(),
  );
  socket.on('disconnect', cancel);
}

export function admitSockets(platform: Platform, features: Feature[]): void {
  platform.hub.use((socket, next) => {
    signInOf(platform, socket.request).then(
      (signIn) => {
        if (signIn && !hasRoomFor(platform.hub, signIn.id)) return next(new Error('TOO_MANY_SOCKETS'));
        if (signIn) signIns.set(socket, signIn);
        next(signIn && !signIn.hold ? undefined : new Error('NOT_SIGNED_IN'));
      },
      () => next(new Error('UNAVAILABLE')),
    );
  });
  platform.hub.on('connection', (socket) => {
    const { id, actor } = signIns.get(socket)!;
    socket.data = { id: actor.id, name: actor.name };
    // The handshake is fetched too, and holds the cookie.
    socket.handshake.headers = {};
    const audiences = actor.superAdmin ? [SUPER_ADMINS] : actor.sites.map(({ siteId }) => `site ${siteId}`);
    void socket.join([`signIn ${id}`, `user ${actor.id}`, ...audiences]);
    limitMessages(socket);
    void keepWhileAdmitted(platform, socket);
    for (const feature of features) feature.onSocket?.(socket, actor, platform);
  });
}

/** The sockets that were admitted on the strength of this row. */
function admittedBy({ entity, row, changed }: Write): string | string[] | undefined {
  if (entity === SignIn) {
    const isOnlyActivity = changed?.every((name) => ACTIVITY.has(name)) && String(row.locksAt) > nowIso();
    return isOnlyActivity ? undefined : `signIn ${row.id}`;
  }
  if (entity === Site && changed?.includes('requireSecondFactor')) return [`site ${row.id}`, SUPER_ADMINS];
  if (entity === User) return `user ${row.id}`;
  return entity === UserSiteAccess ? `user ${String(row.userId)}` : undefined;
}

/** Most of a cart's files change nothing in a list, which every page of the site would otherwise read again. */
function onlyCountsFile({ entity, row, changed }: Write): boolean {
  const isCount = (name: string): boolean => name === 'imageCount' || name === 'studyFilesCount';
  return entity === Study && Number(row.imageCount) > 1 && Boolean(changed?.every(isCount));
}

/** Tells open pages what changed, and drops those whose rights did: they connect again with the new ones. */
export function announce(hub: Server, writes: Write[]): void {
  const changes = new Map<string, Change>();
  const heldAt = new Set<string>();
  for (const write of writes) {
    const room = admittedBy(write);
    // This process's own go at once, whether or not Valkey can be reached.
    if (room) for (const sockets of [hub.local.in(room), hub.in(room)]) sockets.disconnectSockets(true);
    const { entity, row } = write;
    if (entity.held) heldAt.add(`site ${siteIdOf(entity, row)}`);
    const change = {
      entity: entity.name,
      siteId: siteIdOf(entity, row),
      studyId: studyIdOf(entity, row),
      ...(onlyCountsFile(write) && { unlisted: true }),
    };
    if (change.siteId && (change.studyId || entity === Patient || entity === Site)) {
      changes.set(JSON.stringify(change), { ...change, siteId: change.siteId });
    }
  }
  if (heldAt.size > 0) hub.to([...heldAt, SUPER_ADMINS]).emit('HeldChanged');
  for (const change of changes.values()) {
    const room = `site ${change.siteId}`;
    const otherPages = (hub.sockets.adapter.rooms.get(room)?.size ?? 1) - 1;
    const spreadMs = Math.min(otherPages * SPREAD.msForEachPage, SPREAD.mostMs);
    hub.to([room, SUPER_ADMINS]).emit('Changed', { ...change, spreadMs });
  }
}

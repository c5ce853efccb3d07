import type { Server, Socket } from 'socket.io';
import { rateLimit } from '../rate-limits.ts';

const MOST_SOCKETS = 100;
const messages = rateLimit('hubMessages', 600, 60);

/** Of this process, for one sign-in. */
export const hasRoomFor = (hub: Server, signInId: string): boolean =>
  (hub.sockets.adapter.rooms.get(`signIn ${signInId}`)?.size ?? 0) < MOST_SOCKETS;

export function limitMessages(socket: Socket): void {
  socket.onAny(() => void messages.allows(socket.id).then((isAllowed) => isAllowed || socket.disconnect(true)));
}

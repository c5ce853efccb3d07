import { Study } from '@chordae/domain/entities/studies.ts';
import type { Feature } from '../../platform/feature.ts';

const roomOf = (studyId: string): string => `study ${studyId}`;

/** Tells those who have a study open about each other. A person's own second window is nobody else. */
export const presence: Feature['onSocket'] = (socket, user, platform) => {
  let wanted: string | undefined;

  function leave(): void {
    if (wanted) void socket.leave(roomOf(wanted));
    wanted = undefined;
  }

  async function join(studyId: string): Promise<void> {
    const readable = await platform.storeFor(user).count(Study, { id: studyId });
    if (!readable || wanted !== studyId) return;
    await socket.join(roomOf(studyId));
    const present = await platform.hub.in(roomOf(studyId)).fetchSockets();
    const people = present.map(({ data }) => data as { id: string; name: string });
    const others = [...new Set(people.filter(({ id }) => id !== user.id).map(({ name }) => name))];
    if (others.length === 0) return;
    socket.emit('ShowPresenceToast', { studyId, names: others });
    platform.hub
      .to(roomOf(studyId))
      .except(`user ${user.id}`)
      .emit('ShowPresenceToast', { studyId, names: [user.name] });
  }

  socket.on('LeaveStudy', leave);
  socket.on('JoinStudy', (studyId: unknown) => {
    if (typeof studyId !== 'string' || studyId === wanted) return;
    leave();
    wanted = studyId;
    join(studyId).catch((error: unknown) => platform.log.error({ err: error }, 'A page could not join its study'));
  });
};

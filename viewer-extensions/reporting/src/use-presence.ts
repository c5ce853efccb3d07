import { inWords } from '@chordae/domain/reports/wall-motion.ts';
import type { HubEvents } from '@chordae/domain/hub-events.ts';
import { hub } from '@chordae/ui/client/hub.ts';
import { notifications } from '@mantine/notifications';
import { useEffect } from 'react';

export function usePresence(studyId: string): void {
  useEffect(() => {
    const socket = hub();
    const shown = new Set<string>();
    const join = (): void => void socket.emit('JoinStudy', studyId);
    const show: HubEvents['ShowPresenceToast'] = ({ studyId: about, names }) => {
      if (about !== studyId) return;
      const id = notifications.show({
        id: `presence ${studyId} ${names.join()}`,
        title: 'Someone else is viewing this study',
        message: `${inWords.format(names)}. Changes may be being made that will not yet be shown.`,
        color: 'red',
        position: 'top-center',
        autoClose: 15_000,
        withBorder: true,
      });
      shown.add(id);
    };
    socket.on('ShowPresenceToast', show).on('connect', join);
    if (socket.connected) join();
    return () => {
      socket.off('ShowPresenceToast', show).off('connect', join);
      if (socket.connected) socket.emit('LeaveStudy');
      for (const id of shown) notifications.hide(id);
    };
  }, [studyId]);
}

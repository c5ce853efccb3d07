import {
  readServiceEvent,
  type ServiceReading,
  type ViewerSession,
} from '@chordae/domain/measurements/service-events.ts';
import { api } from '@chordae/ui/client/api.ts';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useState } from 'react';

/** A viewer that keeps sending cannot fill the page. */
const MOST_READINGS = 200;
const TOO_MANY = { problem: `${MOST_READINGS} readings are waiting, and later ones were left out.` };

interface ServiceViewer {
  session: UseQueryResult<ViewerSession>;
  /** Give it our wrapper page's window once that has loaded, and with it the viewer inside. */
  connect: (wrapper: Window) => void;
  received: ServiceReading[];
  forget: (readings: ServiceReading[]) => void;
}

/** Hands the viewer its token, and collects what it measures. Nothing else is heard, nor told anything. */
export function useServiceViewer(studyId: string): ServiceViewer {
  const [{ wrapper }, setFrame] = useState<{ wrapper?: Window }>({});
  const [received, setReceived] = useState<ServiceReading[]>([]);
  const session = useQuery({
    queryKey: ['service viewer', studyId],
    queryFn: () => api.get<ViewerSession>('/viewport/us2auth', { studyId }),
    gcTime: 0,
    // Each token lasts five minutes.
    refetchInterval: 4 * 60_000,
  });
  const { data } = session;

  useEffect(() => {
    const viewer = wrapper?.[0];
    if (!viewer || !data) return undefined;
    const handOver = (): void => viewer.postMessage(data.auth, data.origin);
    function listen({ origin, source, data: message }: MessageEvent<{ type?: unknown } | null>): void {
      if (origin !== data!.origin || source !== viewer) return;
      if (message?.type === 'ready') handOver();
      const reading = readServiceEvent(message, data!);
      if (!reading) return;
      setReceived((earlier) => {
        if (earlier.length < MOST_READINGS) return [...earlier, reading];
        return earlier.includes(TOO_MANY) ? earlier : [...earlier, TOO_MANY];
      });
    }
    const listening = new AbortController();
    wrapper.addEventListener('message', listen, { signal: listening.signal });
    handOver();
    return () => listening.abort();
  }, [wrapper, data]);

  return {
    session,
    connect: (loaded) => setFrame({ wrapper: loaded }),
    received,
    forget: (readings) => setReceived((all) => all.filter((reading) => !readings.includes(reading))),
  };
}

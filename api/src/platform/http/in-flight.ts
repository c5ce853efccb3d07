import { once } from 'node:events';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';

export interface InFlight {
  listener: RequestListener;
  /** Resolves when no request is under way. From now on each answer closes its connection. */
  finish: () => Promise<void>;
}

export function trackRequests(respond: (request: IncomingMessage, response: ServerResponse) => unknown): InFlight {
  const underWay = new Map<ServerResponse, Promise<unknown>>();
  let isFinishing = false;
  return {
    listener(request, response) {
      if (isFinishing) response.setHeader('Connection', 'close');
      // A handler outlives a caller who leaves, and a streamed answer outlives its handler.
      const ended = Promise.allSettled([once(response, 'close'), respond(request, response)]);
      underWay.set(
        response,
        ended.then(() => underWay.delete(response)),
      );
    },
    async finish() {
      isFinishing = true;
      for (const response of underWay.keys()) if (!response.headersSent) response.setHeader('Connection', 'close');
      while (underWay.size > 0) await Promise.all(underWay.values());
    },
  };
}

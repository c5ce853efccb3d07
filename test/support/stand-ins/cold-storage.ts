import { once } from 'node:events';
import { createServer, request, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import type { S3Server } from './s3-server.ts';

type Interception = (incoming: IncomingMessage, answer: ServerResponse) => boolean | Promise<boolean>;

export function refuse(answer: ServerResponse, status: number, code: string) {
  answer.writeHead(status, { 'Content-Type': 'application/xml' }).end(`<Error><Code>${code}</Code></Error>`);
  return true;
}

/**
 * Stands in front of a real S3 server, and gives only the replies of the Glacier classes, which that lacks. They follow
 * Amazon's reference for GetObject and RestoreObject.
 */
export async function startColdStorage(s3: S3Server) {
  const objects = new Map<string, { storageClass: string; state: 'cold' | 'thawing' | 'thawed' }>();
  const cold = {
    objects,
    /** The tier of each restore that was started. */
    restores: [] as string[],
    hasExpeditedRoom: true,
    /** Answers true if it has dealt with the request itself. */
    intercept: undefined as Interception | undefined,
    thaw() {
      for (const object of objects.values()) if (object.state === 'thawing') object.state = 'thawed';
    },
  };

  async function forward(incoming: IncomingMessage, answer: ServerResponse, url: URL) {
    const { authorization: _signature, expect: _expect, 'x-amz-storage-class': _class, ...rest } = incoming.headers;
    const { host, hostname, protocol } = url;
    const unsigned = { method: incoming.method!, protocol, hostname, path: url.pathname };
    const signer = await s3.client.config.signer();
    const { headers } = await signer.sign({
      ...unsigned,
      query: Object.fromEntries(url.searchParams),
      headers: { ...(rest as Record<string, string>), host },
    });
    const onward = request(url, { method: incoming.method, headers }, (reply) =>
      reply.pipe(answer.writeHead(reply.statusCode!, reply.headers)),
    );
    incoming.pipe(onward.on('error', () => answer.destroy()));
  }

  async function handle(incoming: IncomingMessage, answer: ServerResponse) {
    if (await cold.intercept?.(incoming, answer)) return;
    const url = new URL(incoming.url!, s3.settings.endpoint);
    const object = objects.get(url.pathname);
    const storageClass = String(incoming.headers['x-amz-storage-class']);
    if (incoming.method === 'PUT' && ['GLACIER', 'DEEP_ARCHIVE'].includes(storageClass))
      objects.set(url.pathname, { storageClass, state: 'cold' });
    if (object && url.searchParams.has('restore')) {
      const tier = /<Tier>(\w+)</.exec(await text(incoming))![1]!;
      if (object.state === 'thawing') return refuse(answer, 409, 'RestoreAlreadyInProgress');
      if (object.state === 'thawed') return answer.end();
      if (tier === 'Expedited' && !cold.hasExpeditedRoom)
        return refuse(answer, 503, 'GlacierExpeditedRetrievalNotAvailable');
      cold.restores.push(tier);
      object.state = 'thawing';
      return answer.writeHead(202).end();
    }
    if (object && incoming.method === 'GET' && object.state !== 'thawed')
      return refuse(answer, 403, 'InvalidObjectState');
    return forward(incoming, answer, url);
  }

  const server = createServer((incoming, answer) => void handle(incoming, answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return Object.assign(cold, {
    settings: { ...s3.settings, endpoint },
    close: () => server.close().closeAllConnections(),
  });
}

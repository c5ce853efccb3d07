import { Server, type InboundRequest, type SendResponse } from 'node-hl7-server';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { createServer as createSecureServer, type TlsOptions } from 'node:tls';
import { freePort } from '../../../scripts/installation/ports.ts';
import type { Clinic } from '../clinic.ts';
import { useProvider } from '../deliveries.ts';

type Message = ReturnType<InboundRequest['getMessage']>;

/** A receiver that shares no code with ours. It accepts everything. */
export async function startIndependentReceiver() {
  const messages: Message[] = [];
  const port = await freePort();
  const listener = new Server({ bindAddress: '127.0.0.1' }).createInbound(
    { port },
    (request: InboundRequest, response: SendResponse) => {
      messages.push(request.getMessage());
      void response.sendResponse('AA');
    },
  );
  await once(listener, 'listen');
  return { port, messages, close: () => listener.close() };
}

export function ack(code: string, controlId: string, words = '') {
  return `\vMSH|^~\\&|TEST|TEST|Chordae||20260302111500+1000||ACK^R01|1|P|2.4\rMSA|${code}|${controlId}|${words}\r\x1c\r`;
}

export interface Received {
  text: string;
  controlId: string;
  field: (segment: string, number: number) => string;
  socket: Socket;
}

/** A bare socket, for answering late, wrongly or not at all. */
export async function startScriptedReceiver(
  answer: (message: Received) => unknown = () => {},
  port = 0,
  tls?: TlsOptions,
) {
  const messages: Received[] = [];
  const sockets: Socket[] = [];
  const serve = (socket: Socket) => {
    const chunks: string[] = [];
    sockets.push(socket.setEncoding('latin1').on('error', () => {}));
    socket.on('data', (chunk: string) => {
      chunks.push(chunk);
      if (!chunk.includes('\x1c')) return;
      const text = chunks.splice(0).join('').slice(1).split('\x1c')[0] ?? '';
      const field = (segment: string, number: number) =>
        text
          .split('\r')
          .find((line) => line.startsWith(segment))
          ?.split('|')[segment === 'MSH' ? number - 1 : number] ?? '';
      const message = { text, controlId: field('MSH', 10), field, socket };
      messages.push(message);
      answer(message);
    });
  };
  const server = tls ? createSecureServer(tls, serve) : createServer(serve);
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const close = () => {
    for (const socket of sockets) socket.destroy();
    server.close();
  };
  return { port: (server.address() as AddressInfo).port, messages, close };
}

export const sendReportsTo = (clinic: Clinic, port: number, settings = {}) =>
  useProvider(clinic, { transport: 'MLLP', host: '127.0.0.1', port, ...settings });

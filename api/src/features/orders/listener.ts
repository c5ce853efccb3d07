import { once } from 'node:events';
import { createServer, type Socket } from 'node:net';
import type { Platform, Stop } from '../../platform/feature.ts';
import { answerTo } from './answer.ts';
import { handleMessage } from './handle-message.ts';
import { Refusal } from './message.ts';

const [START, END] = [0x0b, 0x1c];
/** A line end and a start mark may stand between two messages. */
const FRAMING_BYTES = 3;
const LARGEST_MESSAGE_BYTES = 20_000_000;
const [MOST_CONNECTIONS, MOST_FROM_ONE_ADDRESS] = [100, 20];
/** In the middle of a message. Between messages a connection may rest for as long as it likes. */
const SILENCE_LIMIT_MS = 60_000;

const framed = (text: string): string => `\v${text}\x1c\r`;

function refusePast(bytes: number): void {
  if (bytes > LARGEST_MESSAGE_BYTES)
    throw new Refusal(`The message is larger than ${LARGEST_MESSAGE_BYTES / 1e6} MB.`, 'AR');
}

/** Read by hand, since each message names its own character set and must be answered before the next is taken. */
async function* messagesOn(socket: Socket): AsyncGenerator<Buffer> {
  let [parts, size]: [Buffer[], number] = [[], 0];
  for await (const chunk of socket.iterator({ destroyOnReturn: false }) as AsyncIterable<Buffer>) {
    let from = 0;
    socket.setTimeout(0);
    for (let end = chunk.indexOf(END); end !== -1; end = chunk.indexOf(END, from)) {
      const whole = Buffer.concat([...parts, chunk.subarray(from, end)]);
      [parts, size, from] = [[], 0, end + 1];
      const message = whole.subarray(whole.lastIndexOf(START) + 1);
      refusePast(message.length);
      yield message;
    }
    parts.push(chunk.subarray(from));
    size += chunk.length - from;
    refusePast(size - FRAMING_BYTES);
    if (size > FRAMING_BYTES) socket.setTimeout(SILENCE_LIMIT_MS);
  }
}

async function serve(platform: Platform, socket: Socket): Promise<void> {
  const address = socket.remoteAddress?.replace(/^::ffff:/, '') ?? '';
  try {
    for await (const bytes of messagesOn(socket)) {
      const answer = await handleMessage(platform, bytes, address);
      if (answer) await new Promise((written) => socket.write(framed(answer), written));
    }
  } catch (error) {
    if (error instanceof Refusal) socket.write(framed(answerTo(undefined, error)));
    // With no answer, the sender keeps the message and tries again.
    else if (!socket.destroyed) platform.log.error({ err: error }, 'An HL7 message could not be handled');
  }
  socket.destroySoon();
}

export async function listenForHl7(platform: Platform): Promise<Stop> {
  const sockets = new Set<Socket>();
  const server = createServer({ allowHalfOpen: true, keepAlive: true, noDelay: true }, (socket) => {
    const alike = [...sockets].filter(({ remoteAddress }) => remoteAddress === socket.remoteAddress);
    if (alike.length >= MOST_FROM_ONE_ADDRESS) return void socket.destroy();
    socket.on('timeout', () => socket.destroy());
    sockets.add(socket.on('error', () => socket.destroy()).on('close', () => sockets.delete(socket)));
    void serve(platform, socket);
  });
  server.maxConnections = MOST_CONNECTIONS;
  await once(server.listen(platform.config.HL7_PORT, platform.config.HOST), 'listening');
  return () => {
    server.close();
    for (const socket of sockets) socket.destroy();
  };
}

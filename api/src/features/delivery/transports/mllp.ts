import { Hl7Message } from '@medplum/core';
import { Hl7Connection } from '@medplum/hl7';
import { addAbortListener } from 'node:events';
import { connect, isIP, type Socket } from 'node:net';
import { connect as connectSecurely } from 'node:tls';
import type { Config } from '../../../platform/config.ts';
import { allowedConnection } from '../../../platform/outbound/connections.ts';
import { RefusedAddress } from '../../../platform/outbound/policy.ts';
import { acknowledgementsIn, type Acknowledgement } from '../acknowledgement.ts';
import { LARGEST_ANSWER_BYTES, type Outcome, type Transport } from './transport.ts';

export interface Destination {
  host: string;
  port: number;
  /** The receiver's certificate is checked against `ca`, or without one against the system's authorities. */
  tls?: { ca?: string };
  /** How long the connection may stay silent. */
  silenceLimitMs: number;
}

const LINGER_MS = 10 * 60_000;

const CAUSES: Record<string, string> = {
  ECONNREFUSED: 'The receiver refused the connection.',
  ECONNRESET: 'The receiver broke off the connection.',
  ENOTFOUND: 'The host name of the receiver is unknown.',
};

function causeOf(error: NodeJS.ErrnoException): string {
  if (error instanceof RefusedAddress) return error.message;
  const { code = '' } = error;
  if (/CERT|SIGNATURE/.test(code)) return `The receiver's certificate is not trusted (${code}).`;
  return CAUSES[code] ?? `The receiver cannot be reached (${code}).`;
}

async function open(config: Config, destination: Destination): Promise<Socket | { reason: string }> {
  const { host, tls, silenceLimitMs: timeout } = destination;
  const allowed = await allowedConnection(config, destination).catch((error: Error) => ({ reason: causeOf(error) }));
  if ('reason' in allowed) return allowed;
  return new Promise((resolve) => {
    const options = { ...allowed, timeout };
    const opened = (): void => resolve(socket.removeAllListeners('timeout'));
    const socket: Socket = tls
      ? connectSecurely({ ...options, ...tls, servername: isIP(host) ? undefined : host }, opened)
      : connect(options, opened);
    socket.on('error', (error) => resolve({ reason: causeOf(error) }));
    socket.on('timeout', () => {
      socket.destroy();
      resolve({ reason: `The receiver did not take the connection in ${timeout / 1000} s.` });
    });
  });
}

/** One connection, with one message under way at a time. */
class Line {
  readonly #socket: Socket;
  readonly #connection: Hl7Connection;
  /** Messages that the receiver has committed, and has yet to accept or reject. */
  readonly #owed = new Set<string>();
  #underWay: { controlId: string; resolve: (outcome: Outcome) => void } | undefined;

  constructor(socket: Socket, onLateAnswer: (late: Acknowledgement) => void) {
    this.#socket = socket;
    this.#connection = new Hl7Connection(socket);
    let answeredAt = 0;
    this.#connection.addEventListener('message', ({ message }) => {
      answeredAt = socket.bytesRead;
      for (const each of acknowledgementsIn(message.toString())) this.#hear(each, onLateAnswer);
    });
    socket.on('data', () => {
      if (socket.bytesRead - answeredAt > LARGEST_ANSWER_BYTES) this.giveUp('The receiver did not answer in HL7.');
    });
    socket.on('timeout', () =>
      this.giveUp(`The receiver did not acknowledge the message in ${(socket.timeout ?? 0) / 1000} s.`),
    );
    socket.on('error', (error) => this.giveUp(causeOf(error)));
    socket.on('close', () => this.giveUp('The receiver closed the connection without acknowledging the message.'));
  }

  get isOpen(): boolean {
    return this.#socket.writable;
  }

  send(text: string, controlId: string, silenceLimitMs: number): Promise<Outcome> {
    return new Promise((resolve) => {
      this.#underWay = { controlId, resolve };
      this.#socket.setTimeout(silenceLimitMs).ref();
      this.#connection.send(Hl7Message.parse(text));
    });
  }

  giveUp(reason: string): void {
    this.#underWay?.resolve({ result: 'unanswered', reason });
    this.#socket.destroy();
  }

  #hear({ controlId, answer }: Acknowledgement, onLateAnswer: (late: Acknowledgement) => void): void {
    if (controlId === this.#underWay?.controlId) {
      if (answer.result === 'received') this.#owed.add(controlId);
      this.#underWay.resolve(answer);
      this.#underWay = undefined;
      this.#socket.setTimeout(LINGER_MS).unref();
    } else if (answer.result !== 'received' && this.#owed.delete(controlId)) onLateAnswer({ controlId, answer });
    if (!this.#underWay && this.#owed.size === 0) this.#socket.destroy();
  }
}

/**
 * Connections that wait for an answer after a commit, by destination. The next message takes one,
 * since some receivers serve a single connection at a time.
 */
const lingering = new Map<string, Line[]>();

export function mllpTransport(
  config: Config,
  destination: Destination,
  onLateAnswer: (late: Acknowledgement) => void,
): Transport {
  const key = JSON.stringify(destination);
  return {
    async send({ text, controlId }, signal) {
      const waiting = lingering.get(key)?.filter(({ isOpen }) => isOpen) ?? [];
      lingering.set(key, waiting);
      const opened = waiting.pop() ?? (await open(config, destination));
      if ('reason' in opened) return { result: 'unreachable', reason: opened.reason };
      const line = opened instanceof Line ? opened : new Line(opened, onLateAnswer);
      using _ = addAbortListener(signal, () => line.giveUp('The server stopped.'));
      const outcome = await line.send(text, controlId, destination.silenceLimitMs);
      if (line.isOpen) lingering.get(key)?.push(line);
      return outcome;
    },
    async obstacle() {
      const opened = await open(config, destination);
      if ('reason' in opened) return opened.reason;
      opened.destroy();
      return undefined;
    },
  };
}

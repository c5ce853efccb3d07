// DCMTK's clients carry the DICOM network protocol. What they print can name a patient, so it is read and never logged.
import { ApiError } from '@chordae/domain/errors.ts';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import type { ConnectionOptions } from 'node:tls';
import { openTunnel } from './tunnel.ts';

export interface Peer {
  /** An IPv4 address, or a name that has one. */
  host: string;
  port: number;
  calledAETitle: string;
  callingAETitle: string;
  tls?: Pick<ConnectionOptions, 'servername' | 'ca' | 'cert' | 'key'>;
}

/** The conversation failed, as against being answered with a refusal. Trying again may help. */
export class PeerError extends ApiError {
  constructor(message: string) {
    super(424, 'DICOM_PEER', message);
  }
}

export interface Conversation {
  options: string[];
  files?: string[];
  /** How long the peer may take over one answer. */
  patienceSeconds: number;
  signal?: AbortSignal;
}

const CONNECT_SECONDS = 10;

export const describePeer = ({ calledAETitle, host, port }: Peer): string => `${calledAETitle} at ${host}:${port}`;

/** DCMTK reads an argument that begins with @ as a file of arguments. Spaces around an AE title mean nothing. */
export const titleArgument = (title: string): string => title.replace(/^@/, ' @');

function explain(peer: Peer, complaints: string): string {
  const { calledAETitle, callingAETitle } = peer;
  const causes: [RegExp, string][] = [
    [/Called AE Title Not Recognized/, `does not answer to the AE title ${calledAETitle}`],
    [/Calling AE Title Not Recognized/, `does not know our AE title, ${callingAETitle}`],
    [
      /Association Rejected/,
      `rejected the association. Check that it knows ${callingAETitle} and this server’s address`,
    ],
    [/No Acceptable Presentation Contexts/i, 'does not offer this service'],
    [/Connection refused|ECONNREFUSED/, 'refused the connection'],
    [/unknown host/i, 'has no IPv4 address that can be looked up'],
    [/time ?out|timed out|No data available|ABORT_ERR/i, 'did not answer in time'],
    [/TCP Initialization Error|UNREACH/, 'cannot be reached'],
    [/^ERR_SSL.*ALERT/, 'turned down the TLS connection. It may want a certificate of ours that it trusts'],
    [/^ERR_TLS_CERT_ALTNAME/, 'has a certificate for another name'],
    [/^\w*(CERT|SIGNATURE)/, 'has a certificate that is not trusted, or has expired'],
  ];
  const cause = causes.find(([pattern]) => pattern.test(complaints))?.[1];
  return `${describePeer(peer)} ${cause ?? `broke off, or does not speak DICOM${peer.tls ? ' over TLS' : ''}`}.`;
}

/** Answers the client's complaints. */
async function runClient(
  program: string,
  peer: Peer,
  { options, files = [], patienceSeconds, signal }: Conversation,
  onLine: (line: string) => void,
): Promise<string> {
  const titles = ['--aetitle', titleArgument(peer.callingAETitle), '--call', titleArgument(peer.calledAETitle)];
  const limits = ['-to', CONNECT_SECONDS, '-ta', CONNECT_SECONDS, '-td', patienceSeconds].map(String);
  const child = spawn(program, [...options, ...titles, ...limits, peer.host, String(peer.port), ...files], {
    stdio: ['ignore', 'ignore', 'pipe'],
    // Without TCP_NODELAY each file waits for a delayed acknowledgement.
    env: { PATH: process.env.PATH, TCP_NODELAY: '1' },
    signal,
  });
  const ended = once(child, 'close');
  let complaints = '';
  async function read(): Promise<void> {
    for await (const line of createInterface({ input: child.stderr })) {
      if (/^([EF]: |D: Reason: )/.test(line)) complaints = `${complaints}\n${line}`.slice(-4000);
      onLine(line);
    }
  }
  await Promise.all([read(), ended]).finally(() => child.kill('SIGKILL'));
  return complaints;
}

/** Runs a client to its end, and answers why it would have stopped short: the caller knows whether it did. */
export async function converse(
  program: string,
  peer: Peer,
  conversation: Conversation,
  onLine: (line: string) => void = () => {},
): Promise<PeerError> {
  const failure = (complaints = ''): PeerError => new PeerError(explain(peer, complaints));
  const { host, port, tls } = peer;
  if (!tls) return failure(await runClient(program, peer, conversation, onLine));
  const opened = await openTunnel({ host, port, ...tls }, CONNECT_SECONDS).catch(
    (error: NodeJS.ErrnoException) => error,
  );
  if (opened instanceof Error) return failure(opened.code);
  using tunnel = opened;
  const complaints = await runClient(program, { ...peer, host: tunnel.host, port: tunnel.port }, conversation, onLine);
  return failure(`${tunnel.failure()?.code ?? ''}${complaints}`);
}

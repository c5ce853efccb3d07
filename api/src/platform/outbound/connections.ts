import { Agent as HttpAgent } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { isIP, isIPv4, type LookupFunction } from 'node:net';
import type { RequestInit, Response } from 'undici';
import type { Config } from '../config.ts';
import { addressesOf, endpointOf, requireAllowed, type Endpoint } from './policy.ts';

async function allowedAddresses(config: Config, { host, port }: Endpoint): Promise<string[]> {
  const addresses = await addressesOf(host);
  for (const address of addresses) await requireAllowed(config, address, port);
  return addresses;
}

/** For another program to connect to, in place of a name that could resolve differently a moment later. */
export async function allowedAddress(config: Config, endpoint: Endpoint): Promise<string> {
  const addresses = await allowedAddresses(config, endpoint);
  return addresses.find((address) => isIPv4(address)) ?? (addresses[0] as string);
}

/** Options for `net.connect` or `tls.connect`, which then use the very addresses that were checked. */
export async function allowedConnection(
  config: Config,
  { host, port }: Endpoint,
): Promise<Endpoint & { lookup: LookupFunction; autoSelectFamily: true }> {
  const found = (await allowedAddresses(config, { host, port })).map((address) => ({ address, family: isIP(address) }));
  return { host, port, autoSelectFamily: true, lookup: (_host, _options, answer) => answer(null, found) };
}

function guarded<Agent extends HttpAgent>(config: Config, agent: Agent): Agent {
  const connect = agent.createConnection.bind(agent);
  agent.createConnection = (options, done) => {
    allowedConnection(config, { host: String(options.host), port: Number(options.port) })
      .then((allowed) => done?.(null, connect({ ...options, ...allowed }) as never))
      .catch((error: Error) => done?.(error, undefined as never));
    return undefined;
  };
  return agent;
}

/** For an AWS SDK client's `requestHandler`. */
export function guardedAgents(config: Config): { httpAgent: HttpAgent; httpsAgent: HttpsAgent } {
  const options = { keepAlive: true, maxSockets: 50 };
  return { httpAgent: guarded(config, new HttpAgent(options)), httpsAgent: guarded(config, new HttpsAgent(options)) };
}

export const LARGEST_ANSWER_BYTES = 20_000_000;

/** `fetch` for an address that an administrator entered. It follows no redirect, and its answer has a limit. */
export async function guardedFetch(
  config: Config,
  url: string,
  { maxResponseSize = LARGEST_ANSWER_BYTES, ...request }: RequestInit & { maxResponseSize?: number } = {},
): Promise<Response> {
  const { Agent, fetch } = await import('undici');
  const { lookup, autoSelectFamily } = await allowedConnection(config, endpointOf(url));
  const dispatcher = new Agent({ connect: { lookup }, autoSelectFamily, maxResponseSize, pipelining: 0 });
  const headers = new Headers(request.headers as Record<string, string>);
  headers.set('Accept-Encoding', 'identity');
  const response = await fetch(url, { ...request, headers: [...headers], dispatcher, redirect: 'error' });
  if ((response.headers.get('Content-Encoding') ?? 'identity') === 'identity') return response;
  // Unpacking would let a small answer grow past the limit.
  await response.body?.cancel();
  throw new Error('The answer is compressed, though it was asked not to be.');
}

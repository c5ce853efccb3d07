import type { Middleware } from 'koa';
import { isIP } from 'node:net';
import type { Config } from '../config.ts';
import { among } from './networks.ts';

/** Some proxies add the caller's port, which would give each of its connections a throttle of its own. */
const bare = (address: string): string =>
  address.trim().replace(/^\[(.+)\](?::\d+)?$|^(?:::ffff:)?([\d.]+)(?::\d+)?$/i, '$1$2');

/** Each proxy adds whom it heard from. The caller is the last of those that is not a proxy of ours. */
export function callerOf(
  peer: string,
  forwardedFor: string,
  isProxy: (address: string, hop: number) => boolean,
): string {
  const hops = [peer, ...forwardedFor.split(',').toReversed()].map(bare);
  return hops.find((address, hop) => !isProxy(address, hop) || !isIP(hops[hop + 1] ?? '')) as string;
}

/** Believes `X-Forwarded-` headers only from the proxies that the settings name. */
export function trustProxies({ TRUST_PROXY }: Config): Middleware {
  const isProxy =
    TRUST_PROXY === '1' ? (_: string, hop: number): boolean => hop === 0 : among(TRUST_PROXY?.split(',') ?? []);
  return (ctx, next) => {
    const peer = ctx.socket.remoteAddress ?? '';
    ctx.request.ip = callerOf(peer, ctx.get('X-Forwarded-For'), isProxy);
    if (!isProxy(peer, 0)) for (const name of ['for', 'proto', 'host']) delete ctx.req.headers[`x-forwarded-${name}`];
    return next();
  };
}

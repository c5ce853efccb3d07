import type { Actor } from '@chordae/domain/access/actor.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import type { Config } from '../config.ts';
import { rateLimit } from '../rate-limits.ts';

/** Each may be held whole in memory. */
const MOST_BODIES_AT_ONCE = 32;
const SMALL_BODY_BYTES = 100_000;

export const hasLargeBody = (ctx: Context): boolean =>
  Boolean(ctx.get('Transfer-Encoding')) || ctx.request.length > SMALL_BODY_BYTES;

/** Counts a call against its caller, so that one runaway script or stolen link cannot take the server from the others. */
export function callLimiter({ CALLS_PER_MINUTE }: Config): (ctx: Context, actor: Actor) => Promise<void> {
  const calls = rateLimit('calls', CALLS_PER_MINUTE, 60);
  const bodies = new Map<string, number>();
  return async (ctx, actor) => {
    const caller: string = ctx.state.signIn?.id ?? ('id' in actor ? actor.id : ctx.ip);
    const refuse = (seconds: number, message: string): never => {
      ctx.set('Retry-After', String(seconds));
      throw new ApiError(429, 'TOO_MANY_CALLS', message);
    };
    if (!(await calls.allows(caller))) refuse(60, `The limit is ${CALLS_PER_MINUTE} calls a minute. Try again in one.`);
    if (!hasLargeBody(ctx) || ctx.res.closed) return;
    const open = bodies.get(caller) ?? 0;
    if (open >= MOST_BODIES_AT_ONCE) refuse(1, `The limit is ${MOST_BODIES_AT_ONCE} uploads at once.`);
    bodies.set(caller, open + 1);
    ctx.res.once('close', () => {
      const left = (bodies.get(caller) ?? 1) - 1;
      if (left > 0) bodies.set(caller, left);
      else bodies.delete(caller);
    });
  };
}

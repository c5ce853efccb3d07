import type { Middleware } from 'koa';
import { randomBytes } from 'node:crypto';
import type { Platform } from '../feature.ts';
import { logContext } from '../log.ts';
import { requestSeconds } from '../metrics.ts';

const SLOW_MS = 1000;
/** As proxies make them: a UUID, or hexadecimal digits. */
const PROXY_ID = /^[\da-f-]{16,64}$/i;

/** Gives each request an id, a line in the log and a place in the metrics. An address can name a patient, so only its pattern is kept. */
export function requestLog({ log, config }: Platform): Middleware {
  return (ctx, next) => {
    const started = performance.now();
    const given = config.TRUST_PROXY ? PROXY_ID.exec(ctx.get('X-Request-Id'))?.[0] : undefined;
    const requestId = given ?? randomBytes(8).toString('hex');
    ctx.state.requestId = requestId;
    ctx.set('X-Request-Id', requestId);
    ctx.res.once('close', () => {
      const ms = performance.now() - started;
      const route: string = ctx.state.route ?? 'other';
      // The number that proxies give to a request whose caller left before any answer.
      const status = ctx.res.headersSent ? ctx.status : 499;
      requestSeconds.observe({ route, status }, ms / 1000);
      const isRoutine = ['GET', 'HEAD'].includes(ctx.method) && ms < SLOW_MS;
      const line = { requestId, route, status, ms: Math.round(ms), user: ctx.state.signIn?.actor.id };
      log[isRoutine ? 'debug' : 'info'](line, 'Answered');
    });
    return logContext.run({ requestId }, next);
  };
}

import { ApiError } from '@chordae/domain/errors.ts';
import type { Context, Middleware } from 'koa';
import type { Log } from '../log.ts';
import { operationOutcome } from './operation-outcome.ts';
import { outageOf } from '../outage.ts';

/** What Koa's own parts refuse, in our shape. */
function fromLibrary(error: unknown): ApiError | undefined {
  const { status, message } = error as { status?: number; message: string };
  if (!status || status < 400 || status > 499) return undefined;
  return new ApiError(status, 'BAD_REQUEST', message);
}

/** Any error as the caller is told it. One that is our own fault goes to the log, and the caller gets the request's id. */
export function refusalOf(error: unknown, log: Log, ctx: Context): ApiError {
  const refusal = error instanceof ApiError ? error : fromLibrary(error);
  if (refusal) return refusal;
  log.error({ err: error, route: ctx.state.route }, 'A request failed');
  const words = `The server failed. Its log has the cause under ${ctx.state.requestId}.`;
  return outageOf(error) ?? new ApiError(500, 'SERVER_ERROR', words);
}

export function errorAnswers(log: Log): Middleware {
  return async (ctx, next) => {
    try {
      await next();
    } catch (error) {
      const refusal = refusalOf(error, log, ctx);
      for (const header of ['Content-Encoding', 'Content-Disposition', 'Content-Type', 'ETag']) ctx.remove(header);
      ctx.set('Cache-Control', 'no-store');
      ctx.status = refusal.status;
      const isFhir = ctx.path.startsWith('/fhir/');
      if (isFhir) ctx.type = 'application/fhir+json';
      ctx.body = isFhir ? operationOutcome(refusal) : refusal.toJSON();
    }
  };
}

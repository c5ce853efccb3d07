import type { Middleware } from 'koa';
import { notFound } from '@chordae/domain/errors.ts';
import type { Config } from './config.ts';

export const answersCalls = ({ ROLE }: Config): boolean => !ROLE || ROLE === 'api';
export const runsJobs = ({ ROLE }: Config): boolean => !ROLE || ROLE === 'worker';

/** All that a process of another role than `api` answers. */
export const onlyProbes: Middleware = (ctx, next) => {
  if (!['/api/health', '/metrics'].includes(ctx.path)) throw notFound(`${ctx.method} ${ctx.path}`);
  return next();
};

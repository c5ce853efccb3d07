import type { Middleware } from 'koa';
import { notFound } from '@chordae/domain/errors.ts';
import type { Config } from '../config.ts';

export const answersCalls = ({ ROLE }: Config): boolean => !ROLE || ROLE === 'api';
export const runsJobs = ({ ROLE }: Config): boolean => !ROLE || ROLE === 'worker';

/** All that a process of another role than `api` answers. */
export const onlyProbes: Middleware = (ctx, next) => {
  if (!['/api/health', '/metrics'].includes(ctx.path)) throw notFound(`${ctx.method} ${ctx.path}`);
  return next();
};

/** Among several machines, a folder in one process's data folder is one that the other program never sees. */
export function whyUnshared(config: Config, setting: 'EXCHANGE_DIR' | 'ANALYSIS_DIR'): string | undefined {
  if (config[setting] || !config.VALKEY_URL) return undefined;
  return `This installation runs on several machines, and needs ${setting} set to a folder that they all mount.`;
}

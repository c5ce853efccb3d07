import type { Actor } from '@chordae/domain/access/actor.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import type { Platform } from '../feature.ts';
import { rateLimit } from '../rate-limits.ts';
import { hasLargeBody } from './call-limits.ts';

const DAY_SECONDS = 24 * 60 * 60;

/** Keeps one account from filling the disk. What really came is counted, since a body need not state its length. */
export function uploadQuota({ config, log }: Platform): (ctx: Context, actor: Actor) => Promise<void> {
  const bytes = rateLimit('uploads', config.UPLOAD_GB_PER_DAY * 1e9, DAY_SECONDS);
  const message = `This is past the limit of ${config.UPLOAD_GB_PER_DAY} GB of uploads a day. Send the rest tomorrow.`;
  return async (ctx, actor) => {
    if (!hasLargeBody(ctx) || !('id' in actor) || actor.kind === 'device') return;
    const { socket } = ctx.req;
    const before = socket.bytesRead - ctx.req.readableLength;
    if ((await bytes.left(actor.id)) < (ctx.request.length || 1)) throw new ApiError(429, 'QUOTA', message);
    ctx.res.once('close', () => {
      bytes
        .allows(actor.id, socket.bytesRead - before)
        .catch((err: unknown) => log.warn({ err }, 'An upload was not counted'));
    });
  };
}

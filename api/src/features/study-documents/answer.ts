import { StudyFile } from '@chordae/domain/entities/files.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import type { Platform } from '../../platform/feature.ts';
import { storedFiles } from '../documents/stored-files.ts';

/** A stored file that the caller may read: whole, or the one range that lets a long PDF open at its first page. */
export async function answerDocument(platform: Platform, ctx: Context, id: string): Promise<void> {
  const { storeKey, contentType, byteSize } = await platform.system.get(StudyFile, id);
  const size = byteSize ?? 0;
  const [isRange, from = 0, to] = /^bytes=(\d+)-(\d*)$/.exec(ctx.get('Range')) ?? [];
  const [start, end] = [Number(from), Math.min(to ? Number(to) : size, size - 1)];
  if (start > end) throw new ApiError(416, 'BAD_RANGE', `The file has ${size} bytes.`);
  const file = await storedFiles(platform).open(storeKey, { start, end });
  ctx.set('Accept-Ranges', 'bytes');
  ctx.type = contentType ?? 'application/octet-stream';
  ctx.body = file.body;
  ctx.length = file.length;
  if (!isRange) return;
  ctx.status = 206;
  ctx.set('Content-Range', `bytes ${start}-${end}/${size}`);
}

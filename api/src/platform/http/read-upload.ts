import { LARGEST_UPLOAD_BYTES } from '@chordae/domain/entities/templates.ts';
import { invalidField, tooLarge } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import readBody from 'raw-body';

export function readBytes(ctx: Context, limit: number, what: 'file' | 'request'): Promise<Buffer> {
  return readBody(ctx.req, { length: ctx.request.length, limit }).catch((error: { status?: number }) => {
    if (error.status !== 413) throw error;
    ctx.req.resume();
    throw tooLarge(limit, what);
  });
}

/** The request's whole body is the file. */
export async function readUpload(ctx: Context): Promise<Buffer> {
  const bytes = await readBytes(ctx, LARGEST_UPLOAD_BYTES, 'file');
  if (bytes.length === 0) throw invalidField('file', 'The file is empty.');
  return bytes;
}

import { LARGEST_UPLOAD_BYTES } from '@chordae/domain/entities/templates.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import type { Context } from 'koa';
import readBody from 'raw-body';

export function readBytes(ctx: Context, limit: number, what: 'file' | 'request'): Promise<Buffer> {
  return readBody(ctx.req, { length: ctx.request.length, limit }).catch((error: { status?: number }) => {
    if (error.status !== 413) throw error;
    ctx.req.resume();
    const size = limit < 1e6 ? `${limit / 1e3} kB` : `${limit / 1e6} MB`;
    throw new ApiError(413, 'TOO_LARGE', `The ${what} is larger than the limit of ${size}.`);
  });
}

/** The request's whole body is the file. */
export async function readUpload(ctx: Context): Promise<Buffer> {
  const bytes = await readBytes(ctx, LARGEST_UPLOAD_BYTES, 'file');
  if (bytes.length === 0) throw invalidField('file', 'The file is empty.');
  return bytes;
}

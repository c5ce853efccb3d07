import { UPLOAD_LIMITS } from '@chordae/domain/uploads.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import { Busboy, type BusboyHeaders } from '@fastify/busboy';
import type { Context } from 'koa';
import { pipeline } from 'node:stream/promises';

/** The form's fields, in whatever order they come, and its one file. */
export async function readPartForm(
  ctx: Context,
): Promise<{ fields: Record<string, string>; bytes: Buffer<ArrayBuffer> }> {
  if (!ctx.is('multipart/form-data')) throw new ApiError(415, 'NOT_MULTIPART', 'Send the part as multipart/form-data.');
  const fields = new Map<string, string>();
  const chunks: Buffer[] = [];
  try {
    const limits = { fileSize: UPLOAD_LIMITS.partBytes + 1, files: 1, fields: 10, fieldSize: 1000 };
    const form = new Busboy({ headers: ctx.req.headers as BusboyHeaders, limits });
    form.on('field', (name, value) => fields.set(name, value));
    form.on('file', (_name, file) => file.on('data', (chunk: Buffer) => chunks.push(chunk)).on('error', () => {}));
    await pipeline(ctx.req, form);
  } catch {
    throw new ApiError(400, 'BAD_MULTIPART', 'The form is damaged or cut short. Send the part again.');
  }
  const bytes = Buffer.concat(chunks);
  if (bytes.length > UPLOAD_LIMITS.partBytes)
    throw new ApiError(413, 'TOO_LARGE', `A part takes at most ${UPLOAD_LIMITS.partBytes} bytes.`);
  if (bytes.length === 0) throw invalidField('partStream', 'The part is empty.');
  return { fields: Object.fromEntries(fields), bytes };
}

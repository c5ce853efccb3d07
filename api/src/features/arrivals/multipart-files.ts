import { UPLOAD_LIMITS } from '@chordae/domain/uploads.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { Dicer } from '@fastify/busboy';
import type { Context } from 'koa';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { PassThrough, type Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { MIMEType } from 'node:util';
import { scratchFolder } from '../../adapters/programs.ts';

const MAX_PARTS = 10_000;

/** Each part of the request in turn, as a file that lasts until the next is asked for. Null for one over the limit. */
export async function* partsAsFiles(ctx: Context, folder: string): AsyncGenerator<string | null> {
  const parts = ctx.is('application/dicom') ? [ctx.req] : splitParts(ctx);
  await mkdir(folder, { recursive: true });
  await using scratch = await scratchFolder(folder);
  const path = scratch.file('part');
  for await (const part of parts) {
    let length = 0;
    async function* withinLimit(): AsyncGenerator<Buffer> {
      try {
        for await (const chunk of part as AsyncIterable<Buffer>)
          if ((length += chunk.length) <= UPLOAD_LIMITS.fileBytes) yield chunk;
      } catch {
        throw brokenOff();
      }
    }
    await pipeline(withinLimit, createWriteStream(path, { highWaterMark: 1 << 20 }));
    yield length <= UPLOAD_LIMITS.fileBytes ? path : null;
    await rm(path);
  }
}

function brokenOff(): ApiError {
  return new ApiError(
    400,
    'BAD_MULTIPART',
    'The body ends before its closing boundary. Send it again: files that were taken in are not doubled.',
  );
}

function splitParts(ctx: Context): AsyncIterable<Readable> {
  const boundary = ctx.is('multipart/related') && new MIMEType(ctx.get('Content-Type')).params.get('boundary');
  if (!boundary || boundary.length > 200) {
    throw new ApiError(
      415,
      'NOT_MULTIPART',
      'Send the files as multipart/related; type="application/dicom"; boundary=….',
    );
  }
  const parts = new PassThrough({ objectMode: true });
  const splitter = new Dicer({ boundary });
  let count = 0;
  let latest: Readable | undefined;
  const fail = (error: ApiError): void => {
    ctx.req.unpipe(splitter).resume();
    latest?.destroy(error);
    parts.destroy(error);
  };
  splitter.on('part', (part: Readable) => {
    latest = part.on('error', () => {});
    if (++count > MAX_PARTS) fail(new ApiError(413, 'TOO_LARGE', `One request takes at most ${MAX_PARTS} files.`));
    else parts.write(part);
  });
  splitter.on('error', () => fail(brokenOff()));
  splitter.on('finish', () => parts.end());
  finished(ctx.req).catch(() => fail(brokenOff()));
  parts.on('error', () => {});
  ctx.req.pipe(splitter);
  return parts;
}

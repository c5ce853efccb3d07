import type { Context } from 'koa';
import { open } from 'node:fs/promises';

const CHUNK_BYTES = 1 << 20;
const MOST_SPARES = 32;
/** A stream takes new memory for every chunk, and every 64 MB of that costs a collection of the whole heap. */
const spares: Buffer[] = [];

/** Sends a large file that many ask for at once, through buffers that are used again. */
export async function answerFile(ctx: Context, path: string): Promise<void> {
  await using file = await open(path);
  const { size } = await file.stat();
  const { res } = ctx;
  [ctx.status, ctx.length] = [200, size];
  ctx.respond = false;
  const chunk = spares.pop() ?? Buffer.allocUnsafeSlow(CHUNK_BYTES);
  let written = Promise.withResolvers<unknown>();
  res.once('close', () => written.resolve(null));
  try {
    for (let sent = 0; sent < size && ctx.method !== 'HEAD' && !res.destroyed;) {
      const { bytesRead } = await file.read(chunk, 0, CHUNK_BYTES, sent);
      if (bytesRead === 0) throw new Error('A file was cut short while it was being sent');
      if (res.destroyed) return;
      written = Promise.withResolvers();
      res.write(chunk.subarray(0, bytesRead), written.resolve);
      await written.promise;
      sent += bytesRead;
    }
  } catch (error) {
    res.destroy();
    throw error;
  }
  // A connection that broke off may still hold the buffer.
  if (!res.destroyed && spares.length < MOST_SPARES) spares.push(chunk);
  res.end();
}

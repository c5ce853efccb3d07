import { notFound } from '@chordae/domain/errors.ts';
import { send } from '@koa/send';
import type { Context } from 'koa';
import { extname, join } from 'node:path';
import { PAGE_POLICY } from './security-headers.ts';

const BUILD = join(import.meta.dirname, '../../../../build');
const ROOTS = [join(BUILD, 'portal'), join(BUILD, 'viewer')];
const CONTENT_HASHED = /^\/(viewer-)?assets\/|[.-][\da-f]{16,}\./;

async function sendBuilt(ctx: Context, path: string): Promise<void> {
  for (const root of ROOTS) {
    ctx.set('Cache-Control', CONTENT_HASHED.test(path) ? 'public, max-age=31536000, immutable' : 'no-cache');
    try {
      await send(ctx, path, { root });
      if (ctx.fresh) ctx.status = 304;
      return;
    } catch (error) {
      if ((error as { status?: number }).status !== 404) throw error;
    }
  }
  throw notFound('The file');
}

/** The built portal and viewer. Any address that is not a file or a call is one of their pages. */
export async function serveWeb(ctx: Context): Promise<void> {
  const isCall = /^\/(api|dicom-web)(\/|$)/i.test(ctx.path);
  if (isCall || !['GET', 'HEAD'].includes(ctx.method)) throw notFound(`${ctx.method} ${ctx.path}`);
  ctx.set('Content-Security-Policy', PAGE_POLICY);
  if (ctx.path.startsWith('/viewer/')) return sendBuilt(ctx, '/viewer.html');
  return sendBuilt(ctx, extname(ctx.path) ? ctx.path : '/index.html');
}

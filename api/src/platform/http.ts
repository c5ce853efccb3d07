import { ApiError } from '@chordae/domain/errors.ts';
import { bodyParser } from '@koa/bodyparser';
import { Router } from '@koa/router';
import Koa, { type Context } from 'koa';
import compress from 'koa-compress';
import { admit } from './admission.ts';
import { errorAnswers } from './error-answers.ts';
import type { Platform } from './feature.ts';
import { trustProxies } from './proxies.ts';
import { readUpload } from './read-upload.ts';
import { answersCalls, onlyProbes } from './roles.ts';
import { securityHeaders } from './security-headers.ts';
import { validate, validateQuery } from './validation.ts';
import { serveWeb } from './web.ts';

const readJson = bodyParser({ enableTypes: ['json'], jsonLimit: '2mb', parsedMethods: ['POST', 'PUT', 'DELETE'] });

async function bodyOf(ctx: Context, schema: object): Promise<unknown> {
  // A form on another site can send any type but this one.
  if (ctx.request.length && !ctx.is('json')) {
    throw new ApiError(415, 'NOT_JSON', 'Send the body as JSON, with Content-Type: application/json.');
  }
  await readJson(ctx, async () => {});
  validate(schema, ctx.request.body);
  return ctx.request.body;
}

export function createHttpApp(platform: Platform): Koa {
  const router = new Router();
  for (const route of platform.routes) {
    router.register(route.path, [route.method], async (ctx) => {
      ctx.state.route = `${route.method} ${route.path}`;
      const store = platform.storeFor(await admit(platform, ctx, route));
      const query = { ...ctx.query };
      if (route.query) validateQuery(route.query, query);
      const body = route.body && (await bodyOf(ctx, route.body));
      const upload = (): Promise<Buffer> => readUpload(ctx);
      const answer: unknown = await route.handle({ store, params: ctx.params, query, body, upload, ctx, platform });
      if (answer === null) [ctx.type, ctx.body] = ['json', 'null'];
      else if (answer !== undefined) ctx.body = answer;
      else if (ctx.status === 404) ctx.status = 204;
    });
  }
  const app = new Koa({ proxy: true });
  // What reaches here broke off an answer under way, usually because the browser left.
  app.on('error', (error: unknown) => platform.log.debug({ err: error }, 'An answer was cut short'));
  app.use(trustProxies(platform.config));
  app.use(securityHeaders(platform.config));
  app.use(errorAnswers(platform.log));
  if (!answersCalls(platform.config)) app.use(onlyProbes);
  app.use(
    compress({ filter: (type) => type.endsWith('json'), threshold: 4096, br: false, zstd: false, gzip: { level: 1 } }),
  );
  app.use(router.routes());
  app.use(serveWeb);
  return app;
}

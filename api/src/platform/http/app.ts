import { Router } from '@koa/router';
import Koa, { type Context } from 'koa';
import compress from 'koa-compress';
import { admit } from '../identity/admission.ts';
import { callLimiter } from './call-limits.ts';
import { tokenOrigins } from '../identity/bearer.ts';
import { errorAnswers } from './error-answers.ts';
import type { Platform } from '../feature.ts';
import { trustProxies } from './proxies.ts';
import { JSON_LIMITS, readJson } from './read-json.ts';
import { readUpload } from './read-upload.ts';
import { requestLog } from './request-log.ts';
import { answersCalls, onlyProbes } from '../processes/roles.ts';
import type { Route } from '../route.ts';
import { securityHeaders } from './security-headers.ts';
import { uploadQuota } from './upload-quota.ts';
import { validate, validateQuery } from './validation.ts';
import { serveWeb } from './web.ts';

async function bodyOf(ctx: Context, { access, body: schema }: Route): Promise<unknown> {
  if (!schema) return undefined;
  const body = await readJson(ctx, access === 'public' ? JSON_LIMITS.visitorBytes : JSON_LIMITS.bytes);
  validate(schema, body);
  return body;
}

export function createHttpApp(platform: Platform): Koa {
  const router = new Router();
  const countCall = callLimiter(platform.config);
  const countUpload = uploadQuota(platform);
  for (const route of platform.routes) {
    router.register(route.path, [route.method], async (ctx) => {
      ctx.state.route = `${route.method} ${route.path}`;
      const store = platform.storeFor(await admit(platform, ctx, route));
      await countCall(ctx, store.actor);
      // A report is saved whatever its author has uploaded.
      if (!route.body) await countUpload(ctx, store.actor);
      const query = { ...ctx.query };
      if (route.query) validateQuery(route.query, query);
      const body = await bodyOf(ctx, route);
      const upload = (): Promise<Buffer> => readUpload(ctx);
      const answer: unknown = await route.handle({ store, params: ctx.params, query, body, upload, ctx, platform });
      if (answer === null) [ctx.type, ctx.body] = ['json', 'null'];
      else if (answer !== undefined) ctx.body = answer;
      else if (ctx.status === 404) ctx.status = 204;
      // Left as an object, it would be written out once to be measured and again to be compressed.
      if (Array.isArray(answer) || answer?.constructor === Object) ctx.body = JSON.stringify(answer);
    });
  }
  const app = new Koa({ proxy: true });
  // What reaches here broke off an answer under way, usually because the browser left.
  app.on('error', (error: unknown) => platform.log.debug({ err: error }, 'An answer was cut short'));
  app.use(requestLog(platform));
  app.use(trustProxies(platform.config));
  app.use(securityHeaders(platform.config));
  app.use(tokenOrigins);
  app.use(errorAnswers(platform.log));
  if (!answersCalls(platform.config)) app.use(onlyProbes);
  app.use(
    compress({ filter: (type) => type.endsWith('json'), threshold: 4096, br: false, zstd: false, gzip: { level: 1 } }),
  );
  app.use(router.routes());
  app.use(serveWeb);
  return app;
}

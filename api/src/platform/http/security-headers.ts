import type { Middleware } from 'koa';
import { isHttps, type Config } from '../config.ts';

/** For everything but our own pages. A browser's PDF and picture views need this much, and nothing in a file may run. */
const INERT_POLICY = [
  "default-src 'none'",
  "img-src 'self'",
  "object-src 'self'",
  "style-src 'unsafe-inline'",
  "frame-ancestors 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

/** The codecs are WebAssembly. OHIF and Mantine write style elements, which can load nothing from elsewhere. */
export const PAGE_POLICY = [
  // Firefox judges OHIF's prefetched scripts by the default.
  "default-src 'self'",
  "object-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "media-src 'self' blob:",
  "worker-src 'self' blob:",
  "frame-src 'self'",
  "frame-ancestors 'self'",
  "base-uri 'none'",
  "form-action 'self'",
].join('; ');

const ALWAYS = {
  'Content-Security-Policy': INERT_POLICY,
  'X-Content-Type-Options': 'nosniff',
  'X-Frame-Options': 'SAMEORIGIN',
  'Cross-Origin-Resource-Policy': 'same-origin',
  'Permissions-Policy': 'camera=(), microphone=(), geolocation=(), payment=(), usb=()',
  'Referrer-Policy': 'same-origin',
  'X-Robots-Tag': 'noindex',
  'Cache-Control': 'no-store',
};

export function securityHeaders(config: Config): Middleware {
  return (ctx, next) => {
    ctx.set(ALWAYS);
    // Also behind a proxy that does not say how it was reached.
    if (ctx.secure || isHttps(config)) {
      ctx.cookies.secure = true;
      ctx.set('Strict-Transport-Security', 'max-age=31536000; includeSubDomains');
    }
    return next();
  };
}

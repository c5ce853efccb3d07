import type { LaunchOptions } from '@playwright/test';
import { chromiumPath } from '../../../scripts/programs.ts';

/** The system's Chromium, with WebGL in software for machines without a GPU. */
export function chromiumLaunchOptions(): LaunchOptions {
  return { executablePath: chromiumPath(), args: ['--enable-unsafe-swiftshader', '--disable-quic'] };
}

/** Browsers trust localhost as they do HTTPS. Under this name they treat it as a clinic's plain HTTP server. */
export const PLAIN_HOST = 'clinic.test';

export function chromiumOptionsWithPlainHost(): LaunchOptions {
  const { args = [], ...options } = chromiumLaunchOptions();
  return { ...options, args: [...args, `--host-resolver-rules=MAP ${PLAIN_HOST} 127.0.0.1`, '--no-proxy-server'] };
}

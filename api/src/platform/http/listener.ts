import { HOUR_MS } from '@chordae/domain/time.ts';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { createSecureContext, type SecureContextOptions } from 'node:tls';
import { SettingsError, type Config } from '../config.ts';
import type { Log } from '../log.ts';

// An upload of several gigabytes may take longer than Node's five minutes.
// Idle connections outlast those of a proxy or a client, which would otherwise reuse one as it closes.
const LIMITS = { requestTimeout: HOUR_MS, keepAliveTimeout: 125_000 };
const CIPHERS = 'ECDHE+AESGCM:ECDHE+CHACHA20';
const RENEWAL_CHECK_MS = HOUR_MS;

function readCertificate(certFile: string, keyFile: string): SecureContextOptions {
  try {
    const options = { cert: readFileSync(certFile), key: readFileSync(keyFile), ciphers: CIPHERS };
    createSecureContext(options);
    return { ...options, minVersion: 'TLSv1.2' };
  } catch (error) {
    throw new SettingsError(
      `TLS_CERT_FILE and TLS_KEY_FILE must hold a certificate and its key, in PEM: ${(error as Error).message}`,
    );
  }
}

/** HTTP, or HTTPS where the settings give a certificate. A renewed one is taken up without a restart. */
export function createListener({ TLS_CERT_FILE, TLS_KEY_FILE }: Config, log: Log, respond: RequestListener): Server {
  if (!TLS_CERT_FILE || !TLS_KEY_FILE) return createServer(LIMITS, respond);
  const server = createSecureServer({ ...LIMITS, ...readCertificate(TLS_CERT_FILE, TLS_KEY_FILE) }, respond);
  setInterval(() => {
    try {
      server.setSecureContext(readCertificate(TLS_CERT_FILE, TLS_KEY_FILE));
    } catch (error) {
      log.error({ err: error }, 'The certificate could not be read again, so the last one stays in use');
    }
  }, RENEWAL_CHECK_MS).unref();
  return server;
}

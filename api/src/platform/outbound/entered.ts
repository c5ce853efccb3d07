import { invalidField } from '@chordae/domain/errors.ts';
import { attempt } from 'es-toolkit/util';
import { X509Certificate } from 'node:crypto';
import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Config } from '../config.ts';
import { allowedAddress } from './connections.ts';
import { endpointOf, RefusedAddress, type Endpoint } from './policy.ts';

const LOOKUP_PATIENCE_MS = 1000;

/** For a write hook. A name that does not resolve yet may be saved, since each connection is checked again. */
export async function checkEndpoint(config: Config, field: string, endpoint: Endpoint): Promise<void> {
  const patience = setTimeout(LOOKUP_PATIENCE_MS, undefined, { ref: false });
  await Promise.race([allowedAddress(config, endpoint), patience]).catch((error: unknown) => {
    if (error instanceof RefusedAddress) throw invalidField(field, error.message);
  });
}

export function checkUrl(config: Config, field: string, url: string): Promise<void> {
  const parsed = /^https?:\/\/\S+$/i.test(url) ? URL.parse(url) : null;
  if (!parsed) throw invalidField(field, 'Give an address that begins with https://');
  if (parsed.username || parsed.password) throw invalidField(field, 'Leave the name and password out of the address.');
  return checkEndpoint(config, field, endpointOf(url));
}

export function checkCertificate(field: string, pem: string | null | undefined): void {
  const [unreadable] = attempt(() => pem && new X509Certificate(pem));
  if (unreadable) throw invalidField(field, 'Paste the certificate from its BEGIN line to its END line.');
}

/** Relative, and with no way upwards. */
export const isFolderName = (name: string): boolean => /^\w[\w .-]*(\/\w[\w .-]*)*$/.test(name);

/** The path of a folder that someone named. Other programs write under the root, so a link that leads out is refused. */
export function folderInside(root: string, name: string): string {
  const steps = name.split('/');
  const paths = steps.map((_, index) => join(root, ...steps.slice(0, index + 1)));
  const deepest = paths.findLast((path) => existsSync(path));
  if (steps.includes('..') || (deepest && !realpathSync(deepest).startsWith(`${realpathSync(root)}/`)))
    throw new RefusedAddress('This folder leads outside the one that Chordae may use.');
  return join(root, name);
}

/** The same for a write hook. */
export function checkFolder(root: string, field: string, name: string): string {
  try {
    return folderInside(root, name);
  } catch (error) {
    throw error instanceof RefusedAddress ? invalidField(field, error.message) : error;
  }
}

import { createCipheriv, createDecipheriv, createHmac, hash, randomBytes } from 'node:crypto';
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Config } from './config.ts';

const CIPHER = 'aes-256-gcm';
const [NONCE_BYTES, TAG_BYTES] = [12, 16];

export const newToken = (): string => randomBytes(32).toString('base64url');
export const hashToken = (token: string): string => hash('sha256', token);

const keyPath = ({ DATA_DIR }: Config): string => join(DATA_DIR, 'secret.key');

/** Without one, the first use makes one. */
export const hasKey = (config: Config): boolean => Boolean(config.SECRET_KEY) || existsSync(keyPath(config));

/** By path. A file that is deleted under a running process must not be made anew. */
const keys = new Map<string, Buffer>();

/** Kept beside the database and not in it, so that a dump alone opens nothing. */
function installationKey(config: Config): Buffer {
  if (config.SECRET_KEY) return Buffer.from(config.SECRET_KEY, 'hex');
  const path = keyPath(config);
  const known = keys.get(path);
  if (known) return known;
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}`;
    writeFileSync(draft, randomBytes(32), { mode: 0o600, flush: true });
    try {
      // Unlike a rename, a link never replaces the key of a process that got there first.
      linkSync(draft, path);
    } finally {
      rmSync(draft);
    }
  }
  const key = readFileSync(path);
  keys.set(path, key);
  return key;
}

/** Its hashes can be made only with the installation's key. Each purpose has a key of its own. */
export function keyedHasher(config: Config, purpose: string): (text: string) => Buffer {
  const key = createHmac('sha256', installationKey(config)).update(purpose).digest();
  return (text) => createHmac('sha256', key).update(text).digest();
}

export const sealedLength = (characters: number): number =>
  Math.ceil(((NONCE_BYTES + 4 * characters + TAG_BYTES) * 4) / 3);

/** Encrypts a secret that the server must be able to read again. A findable one always seals to the same text. */
export function seal(config: Config, text: string, { findable }: { findable?: boolean } = {}): string {
  const nonce = findable ? keyedHasher(config, 'nonce')(text).subarray(0, NONCE_BYTES) : randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, installationKey(config), nonce);
  return Buffer.concat([nonce, cipher.update(text), cipher.final(), cipher.getAuthTag()]).toString('base64url');
}

/** Throws if the text was altered, or sealed with another key. */
export function unseal(config: Config, sealed: string): string {
  const bytes = Buffer.from(sealed, 'base64url');
  const decipher = createDecipheriv(CIPHER, installationKey(config), bytes.subarray(0, NONCE_BYTES), {
    authTagLength: TAG_BYTES,
  });
  decipher.setAuthTag(bytes.subarray(-TAG_BYTES));
  return Buffer.concat([decipher.update(bytes.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()]).toString();
}

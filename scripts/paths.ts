import { homedir } from 'node:os';
import { resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

export function inRoot(...segments: string[]): string {
  return resolve(ROOT, ...segments);
}

/** Installed by npm or in the image, and so compiled and built already. */
export const IS_PACKAGE = import.meta.filename.endsWith('.js');

/** Where data goes without DATA_DIR. Never inside a package, which npm deletes when it installs the next one. */
export const standardFolder = (name: string): string =>
  IS_PACKAGE ? resolve(homedir(), '.local/share/chordae', name) : inRoot(name);

import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
// The browser's own ciphers answer too late for a page that is closing, and are missing without HTTPS.
import { xchacha20poly1305 } from '@noble/ciphers/chacha.js';
import { bytesToHex, bytesToUtf8, hexToBytes, managedNonce, utf8ToBytes } from '@noble/ciphers/utils.js';

export type Typist = Pick<CurrentUser, 'id' | 'storageKey'>;

/**
 * Typing that the server has not yet taken, kept in this browser for one user and study until it has.
 * It outlives a sign-out, so it is encrypted under a key that only that user's sign-ins are given.
 */
export interface Kept<Value> {
  read: () => Value | undefined;
  write: (value: Value | undefined) => void;
}

export function keptText<Value>({ id, storageKey }: Typist, studyId: string, name: string): Kept<Value> {
  const place = `chordae-unsaved ${name} ${id} ${studyId}`;
  const cipher = managedNonce(xchacha20poly1305)(hexToBytes(storageKey));
  return {
    read() {
      const sealed = localStorage.getItem(place);
      try {
        return sealed ? JSON.parse(bytesToUtf8(cipher.decrypt(hexToBytes(sealed)))) : undefined;
      } catch {
        // The installation's key has been replaced since.
        return undefined;
      }
    },
    write(value) {
      if (value === undefined) return localStorage.removeItem(place);
      const sealed = bytesToHex(cipher.encrypt(utf8ToBytes(JSON.stringify(value))));
      try {
        localStorage.setItem(place, sealed);
      } catch {
        // With a full store the text is still on screen and on its way to the server.
      }
    },
  };
}

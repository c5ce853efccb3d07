import { counted } from '@chordae/domain/counts.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { listChanges, receptionOf, type Sender } from '../../api/src/adapters/orthanc/changes.ts';
import type { OrthancAccess } from '../../api/src/adapters/orthanc/client.ts';
import { fetchOriginal, removeOriginal, type Original } from '../../api/src/adapters/orthanc/originals.ts';

/** A cart that sends a file again within a minute of its removal would be refused: see keep-displaced.lua. */
const KEPT_MS = 2 * 60_000;

/**
 * The files in the gateway's Orthanc, by store key. Orthanc alone is the durable queue: a file stays there until the
 * server has it, and after a restart all that is left is offered again, which doubles nothing.
 */
export class Outbox {
  readonly #orthanc: OrthancAccess;
  readonly #say: (line: string) => void;
  #cursor = 0;
  readonly waiting = new Set<string>();
  readonly refused = new Set<string>();
  readonly #senders = new Map<string, Sender>();
  readonly #forwardedAt = new Map<string, number>();

  constructor(orthanc: OrthancAccess, say: (line: string) => void) {
    this.#orthanc = orthanc;
    this.#say = say;
  }

  /** Answers whether anything new waits. */
  async collect(): Promise<boolean> {
    const before = this.#cursor;
    for (let isDone = false; !isDone;) {
      const { Changes: changes, Done } = await listChanges(this.#orthanc, this.#cursor);
      for (const change of changes) {
        const reception = await receptionOf(this.#orthanc, change);
        if (reception && !this.#forwardedAt.has(reception.storeKey) && !this.refused.has(reception.storeKey)) {
          this.#senders.set(reception.storeKey, reception.sender);
          this.waiting.add(reception.storeKey);
        }
        this.#cursor = change.Seq;
      }
      isDone = Done;
    }
    return this.#cursor > before;
  }

  /** Oldest first, until one fails. That one goes to the back, so that it can never hold up the rest. */
  async forward(upload: (file: Original, sender: Sender) => Promise<string | undefined>): Promise<void> {
    let count = 0;
    try {
      for (const key of this.waiting) {
        const refusal = await fetchOriginal(this.#orthanc, key)
          .then((file) => upload(file, this.#senders.get(key)!))
          .catch((error: unknown) => {
            if (error instanceof ApiError && error.code === 'TOO_LARGE') return error.message;
            this.waiting.delete(key);
            this.waiting.add(key);
            throw error;
          });
        this.waiting.delete(key);
        if (refusal) this.#setAside(key, refusal);
        else this.#forwardedAt.set(key, Date.now());
        count += Number(!refusal);
      }
    } finally {
      if (count > 0) this.#say(`Forwarded ${counted(count, 'file')}.`);
    }
  }

  async removeForwarded(now: number = Date.now()): Promise<void> {
    for (const [key, at] of this.#forwardedAt) {
      if (at > now - KEPT_MS) return;
      await removeOriginal(this.#orthanc, key);
      this.#forwardedAt.delete(key);
      this.#senders.delete(key);
    }
  }

  offerRefusedAgain(): void {
    for (const key of this.refused) this.waiting.add(key);
    this.refused.clear();
  }

  #setAside(key: string, refusal: string): void {
    this.refused.add(key);
    this.#say(`File ${key} was refused, and stays here. ${refusal}`);
  }
}

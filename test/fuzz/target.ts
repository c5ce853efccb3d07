import type { Dice } from './mutate.ts';

export interface Target {
  /** How many cases every test run tries. */
  cases: number;
  make: (dice: Dice) => Buffer;
  /** Does with the input all that the product does. It may throw only a refusal. */
  read: (input: Buffer) => unknown;
  isRefusal: (error: Error) => boolean;
}

/** A sentence of ours, and no complaint of the language or of a library. */
export const isSentence = (error: Error): boolean => error.constructor === Error && /^[A-Z].*\.$/s.test(error.message);

/** What JSON would silently turn into null. */
export function requireFinite(result: unknown): void {
  JSON.stringify(result, (key, value: unknown) => {
    if (typeof value === 'number' && !Number.isFinite(value)) throw new RangeError(`${key} is ${value}`);
    return value;
  });
}

/** How many times the usual number of cases to try, and the number of the first. */
export const [EFFORT, FIRST_CASE] = [Number(process.env.FUZZ_EFFORT ?? 1), Number(process.env.FUZZ_FIRST ?? 0)];

/** Mulberry32: a case's number is all that is needed to make it again. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = Math.imul(seed, 0x9e3779b1);
  }

  below(limit: number): number {
    let mixed = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    mixed = Math.imul(mixed ^ (mixed >>> 15), mixed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return Math.floor((((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32) * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)]!;
  }

  /** Applies a change one to four times. */
  repeat<Value>(value: Value, change: (value: Value) => Value): Value {
    for (let left = this.pick([1, 1, 1, 2, 2, 4]); left > 0; left--) value = change(value);
    return value;
  }
}

const EDGES = ['00', 'ff', '7f', '80', '0000', 'ffff', '7fff', 'ff7f', '00000000', 'ffffffff', 'ffffff7f', '00007fff'];
export const NUMBERS = [0, -1, 1, 2, 0.5, 3, 8, 16, 255, 8192, 10_000, 65_535, 2 ** 31, 1e9, -1e9, 1e-9, 1e308, 5e-324];
export const WORDS = ['', ' ', '__proto__', 'constructor', 'toString', '\0', '\u202e', '😀', 'é', '%', "'", '"', '\\'];
const LONGEST_REPEAT = 200_000;

function changeOnce(dice: Dice, bytes: Buffer, words: string[]): Buffer {
  // Headers come first, and decide the most.
  const at = dice.below(dice.pick([bytes.length, bytes.length, Math.min(bytes.length, 200)]));
  const span = bytes.subarray(at, at + dice.pick([1, 1, 2, 4, 8, 30, 200]));
  const splice = (removed: number, added: Uint8Array): Buffer =>
    Buffer.concat([bytes.subarray(0, at), added, bytes.subarray(at + removed)]);
  const overwrite = (added: Uint8Array): Buffer => splice(added.length, added);
  const repeated = (part: Uint8Array): Buffer =>
    Buffer.alloc(Math.min(part.length * dice.pick([2, 100, 100_000]), LONGEST_REPEAT), part.length > 0 ? part : 0);
  const word = Buffer.from(String(dice.pick([...words, dice.pick(NUMBERS), dice.pick(WORDS)])));
  const ofBytes = [
    () => overwrite(Buffer.of(dice.below(256))),
    () => overwrite(Buffer.of((bytes[at] ?? 0) ^ (1 << dice.below(8)))),
    () => overwrite(Buffer.from(dice.pick(EDGES), 'hex')),
    () => overwrite(Buffer.from(dice.pick(EDGES), 'hex')),
    () => splice(span.length, Buffer.alloc(0)),
    () => splice(0, repeated(span)),
    () => bytes.subarray(0, at),
  ];
  const ofText = [() => splice(0, word), () => splice(span.length, word), () => splice(0, repeated(word))];
  return dice.pick(words.length > 0 && dice.below(3) > 0 ? ofText : ofBytes)();
}

/** A damaged copy. `words` are those that mean something in its format. */
export function mutated(dice: Dice, bytes: Buffer, words: string[] = []): Buffer {
  return dice.repeat(bytes, (each) => changeOnce(dice, each, words));
}

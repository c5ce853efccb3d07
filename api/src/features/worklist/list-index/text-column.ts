import { Column, scratch } from './columns.ts';

/** A trigram is three neighbouring letters, each in this many bits. */
const BITS = 6;
const TRIGRAMS = 1 << (3 * BITS);
const PLAIN = '\0 0123456789abcdefghijklmnopqrstuvwxyz';
const SHARED_CODES = (1 << BITS) - PLAIN.length;
const PLAIN_CODES = Int8Array.from({ length: 128 }, (_, letter) => PLAIN.indexOf(String.fromCharCode(letter)));

/** A plain letter has a code of its own, and all others share the rest. Past the end of the text it is 0. */
function codeAt(text: string, index: number): number {
  if (index >= text.length) return 0;
  const letter = text.charCodeAt(index);
  const code = PLAIN_CODES[letter] ?? -1;
  return code > 0 ? code : PLAIN.length + (letter % SHARED_CODES);
}

const trigramAt = (text: string, index: number): number =>
  (((codeAt(text, index) << BITS) | codeAt(text, index + 1)) << BITS) | codeAt(text, index + 2);

class SlotList {
  #slots = new Int32Array(4);
  length = 0;

  add(slot: number): void {
    if (this.length > 0 && this.#slots[this.length - 1] === slot) return;
    if (this.length === this.#slots.length) {
      const grown = new Int32Array(Math.ceil(this.length * 1.5));
      grown.set(this.#slots);
      this.#slots = grown;
    }
    this.#slots[this.length++] = slot;
  }

  get slots(): Int32Array {
    return this.#slots.subarray(0, this.length);
  }
}

function holds(letters: Uint16Array, start: number, end: number, part: Uint16Array): boolean {
  const { length } = part;
  for (let at = start; at + length <= end; at++) {
    let same = 0;
    while (same < length && letters[at + same] === part[same]) same++;
    if (same === length) return true;
  }
  return false;
}

const lettersOf = (text: string): Uint16Array => new Uint16Array(text.length).map((_, index) => text.charCodeAt(index));

/** A text for each row, to be searched for any part of it. A search reads only the rows of the part's rarest trigram. */
export class TextColumn {
  /** The texts lie end to end, which reads faster than strings. */
  readonly #letters = new Column(Uint16Array);
  readonly #starts = new Column(Int32Array);
  readonly #ends = new Column(Int32Array);
  /** The rows that have each trigram, or once had it. */
  readonly #rowsWith = Array.from<SlotList | undefined>({ length: TRIGRAMS });
  readonly #rewritten = new Set<number>();
  readonly #marksOf = scratch(Uint8Array);
  #used = 0;
  #size = 0;

  set(slot: number, text: string): void {
    this.#size = Math.max(this.#size, slot + 1);
    const [earlier, end] = [this.#starts.values[slot] ?? 0, this.#ends.values[slot] ?? 0];
    if (end > earlier) {
      if (text.length === end - earlier && holds(this.#letters.values, earlier, end, lettersOf(text))) return;
      this.#letters.values.fill(0, earlier, end);
      this.#rewritten.add(slot);
    }
    const start = text.length <= end - earlier ? earlier : this.#used;
    this.#used = Math.max(this.#used, start + text.length);
    for (let index = 0, trigram = trigramAt(text, 0); index < text.length; index++) {
      this.#letters.set(start + index, text.charCodeAt(index));
      (this.#rowsWith[trigram] ??= new SlotList()).add(slot);
      trigram = ((trigram << BITS) | codeAt(text, index + 3)) & (TRIGRAMS - 1);
    }
    this.#starts.set(slot, start);
    this.#ends.set(slot, start + text.length);
  }

  /** 1 at the slot of each row that holds the text, until the next search of this column. */
  holding(text: string): Uint8Array {
    const [found, part] = [this.#marksOf(this.#size), lettersOf(text)];
    const [letters, starts, ends] = [this.#letters.values, this.#starts.values, this.#ends.values];
    const isCertain = text.length <= 3 && part.every((letter) => PLAIN_CODES[letter]! > 0);
    for (const { slots } of this.#candidates(text)) {
      for (let index = 0; index < slots.length; index++) {
        const slot = slots[index]!;
        if (isCertain || holds(letters, starts[slot]!, ends[slot]!, part)) found[slot] = 1;
      }
    }
    for (const slot of this.#rewritten) found[slot] = Number(holds(letters, starts[slot]!, ends[slot]!, part));
    return found;
  }

  #candidates(text: string): SlotList[] {
    if (text.length < 3) {
      // Every trigram that begins with it.
      const [first, length] = [trigramAt(text, 0), 1 << (BITS * (3 - text.length))];
      return Array.from({ length }, (_, ending) => this.#rowsWith[first + ending] ?? []).flat();
    }
    const lists = Array.from(
      { length: text.length - 2 },
      (_, index) => this.#rowsWith[trigramAt(text, index)] ?? new SlotList(),
    );
    return [lists.reduce((rarest, each) => (each.length < rarest.length ? each : rarest))];
  }
}

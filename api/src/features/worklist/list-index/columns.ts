/** One number for each row, by the row's slot. A row that was never set holds 0. */
export class Column<Values extends Int32Array | Float64Array | Uint16Array> {
  values: Values;
  readonly #make: new (length: number) => Values;

  constructor(make: new (length: number) => Values) {
    this.#make = make;
    this.values = new make(1024);
  }

  /** Answers whether that changed it. */
  set(slot: number, value: number): boolean {
    if (slot >= this.values.length) {
      const grown = new this.#make(Math.ceil(slot * 1.5));
      grown.set(this.values);
      this.values = grown;
    }
    if (this.values[slot] === value) return false;
    this.values[slot] = value;
    return true;
  }
}

/** Numbers the distinct texts from 0, in the order in which they are first met. */
export class Numbering {
  readonly texts: string[] = [];
  readonly #numbers = new Map<string, number>();

  find(text: string): number | undefined {
    return this.#numbers.get(text);
  }

  numberOf(text: string): number {
    const known = this.#numbers.get(text);
    if (known !== undefined) return known;
    this.#numbers.set(text, this.texts.length);
    return this.texts.push(text) - 1;
  }
}

/** Says of each row `table[codes[slot]]`: 1 or 0 in a filter, and its place in an order. */
export interface Lookup {
  codes: Int32Array;
  table: Int32Array;
}

const collator = new Intl.Collator('en', { numeric: true });

/** A column of few distinct values, so that a question is asked once of each value and not of each row. */
export class CodedColumn {
  readonly #codes = new Column(Int32Array);
  readonly #values = new Numbering();

  constructor() {
    this.#values.numberOf('');
  }

  set(slot: number, value: string): void {
    this.#codes.set(slot, this.#values.numberOf(value));
  }

  lookup(answer: (value: string) => number | boolean): Lookup {
    return { codes: this.#codes.values, table: Int32Array.from(this.#values.texts, (value) => Number(answer(value))) };
  }

  /** Alphabetical, by what each value is shown as. */
  order(labelOf: (value: string) => string = (value) => value): Lookup {
    const labels = [...new Set(this.#values.texts.map(labelOf))].toSorted(collator.compare);
    const places = new Map(labels.map((label, place) => [label, place]));
    return this.lookup((value) => places.get(labelOf(value)) ?? 0);
  }
}

/**
 * Working memory that is handed out again, zeroed, at the next call. Megabytes allocated for each request would have the
 * garbage collector walk the whole index several times a second.
 */
export function scratch<Values extends Int32Array | Uint8Array>(
  make: new (length: number) => Values,
): (length: number) => Values {
  let values = new make(0);
  return (length) => {
    if (values.length < length) values = new make(Math.ceil(length * 1.2));
    return values.subarray(0, length).fill(0) as Values;
  };
}

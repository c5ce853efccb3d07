import { scratch, type Lookup } from './columns.ts';

const [slotsOf, startsOf, bucketsOf] = [scratch(Int32Array), scratch(Int32Array), scratch(Int32Array)];
const marksOf = scratch(Uint8Array);

export interface PageRequest {
  offset: number;
  limit: number;
}

// Each pass over the rows is a function of its own, which the compiler then optimises whole.

/** The place in the order that follows so many marked slots. */
function placeAfter(count: number, order: Int32Array, marks: Uint8Array): number {
  let place = 0;
  for (let seen = 0; seen < count; place++) seen += marks[order[place]!]!;
  return place;
}

function largest(values: Int32Array): number {
  let most = 0;
  for (let index = 0; index < values.length; index++) if (values[index]! > most) most = values[index]!;
  return most;
}

function gather(table: Int32Array, keys: Int32Array, into: Int32Array): void {
  for (let index = 0; index < into.length; index++) into[index] = table[keys[index]!]!;
}

function mirror(buckets: Int32Array, last: number): void {
  for (let index = 0; index < buckets.length; index++) buckets[index] = last - buckets[index]!;
}

/** How many rows come before each bucket. */
function bucketStarts(buckets: Int32Array, last: number): Int32Array {
  const starts = startsOf(last + 2);
  for (let index = 0; index < buckets.length; index++) starts[buckets[index]! + 1]!++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket]! += starts[bucket - 1]!;
  return starts;
}

function bucketAt(starts: Int32Array, position: number): number {
  let bucket = 0;
  while (bucket + 1 < starts.length && starts[bucket + 1]! <= position) bucket++;
  return bucket;
}

function markBetween(marks: Uint8Array, slots: Int32Array, buckets: Int32Array, low: number, high: number): void {
  for (let index = 0; index < buckets.length; index++) {
    const bucket = buckets[index]!;
    // 1 if neither difference is negative, with no branch to guess wrongly.
    marks[slots[index]!] = ~((bucket - low) | (high - bucket)) >>> 31;
  }
}

/**
 * The slots of the rows that a request has not yet ruled out, ascending, so that columns are read from end to end.
 * All instances share their memory: finish with one before making the next, and await nothing in between.
 * Each filter is a loop of its own, since one loop with a callback is several times slower.
 */
export class Rows {
  count: number;
  readonly #slots: Int32Array;

  /** Of that many slots, those that the lookup keeps. */
  constructor(size: number, { codes, table }: Lookup) {
    const slots = slotsOf(size);
    let kept = 0;
    for (let slot = 0; slot < size; slot++) {
      slots[kept] = slot;
      kept += table[codes[slot]!]!;
    }
    this.#slots = slots;
    this.count = kept;
  }

  /** For a few further slots, before any filter. */
  add(more: number[]): this {
    if (more.length === 0) return this;
    const all = Int32Array.from(new Set([...this.#slots.subarray(0, this.count), ...more])).toSorted();
    this.#slots.set(all);
    return this.#cut(all.length);
  }

  keep({ codes, table }: Lookup): this {
    const [slots, count] = [this.#slots, this.count];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index]!;
      slots[kept] = slot;
      kept += table[codes[slot]!]!;
    }
    return this.#cut(kept);
  }

  keepBetween(values: Float64Array | Int32Array, from: number, before: number): this {
    const [slots, count] = [this.#slots, this.count];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index]!;
      if (values[slot]! >= from && values[slot]! < before) slots[kept++] = slot;
    }
    return this.#cut(kept);
  }

  /** Keeps the rows whose value is under the limit that the lookup gives them. */
  keepUnder(values: Float64Array, { codes, table: limits }: Lookup): this {
    const [slots, count] = [this.#slots, this.count];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index]!;
      if (values[slot]! < limits[codes[slot]!]!) slots[kept++] = slot;
    }
    return this.#cut(kept);
  }

  keepMarked(marks: Uint8Array): this {
    const [slots, count] = [this.#slots, this.count];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index]!;
      slots[kept] = slot;
      kept += marks[slot]!;
    }
    return this.#cut(kept);
  }

  /** Keeps the rows that are marked, or whose owner is. */
  keepMarkedOrOwned(marks: Uint8Array, owners: Int32Array, ownerMarks: Uint8Array): this {
    const [slots, count] = [this.#slots, this.count];
    let kept = 0;
    for (let index = 0; index < count; index++) {
      const slot = slots[index]!;
      slots[kept] = slot;
      kept += marks[slot]! | ownerMarks[owners[slot]!]!;
    }
    return this.#cut(kept);
  }

  /** One page in that order of all slots, or in its reverse. */
  page(order: Int32Array, reversed: boolean, { offset, limit }: PageRequest): number[] {
    const [slots, count, marks] = [this.#slots, this.count, marksOf(order.length)];
    for (let index = 0; index < count; index++) marks[slots[index]!] = 1;
    const from = reversed ? count - offset - limit : offset;
    const before = Math.min(count, from + limit);
    const page: number[] = [];
    const first = Math.max(0, from);
    if (before <= first) return page;
    for (let place = placeAfter(first, order, marks); page.length < before - first && place < order.length; place++) {
      if (marks[order[place]!]) page.push(order[place]!);
    }
    return reversed ? page.toReversed() : page;
  }

  /** One page of a counting sort, which costs the same at any depth. Rows that tie are in that order of all slots. */
  sortedPage(
    key: Lookup | Int32Array,
    ties: Int32Array,
    descending: boolean,
    { offset, limit }: PageRequest,
  ): number[] {
    const [slots, count] = [this.#slots, this.count];
    const { codes, table } = key instanceof Int32Array ? { codes: undefined, table: key } : key;
    const last = largest(table);
    const buckets = bucketsOf(count);
    if (codes) gather(codes, slots, buckets);
    gather(table, codes ? buckets : slots, buckets);
    if (descending) mirror(buckets, last);

    const starts = bucketStarts(buckets, last);
    const [low, high] = [bucketAt(starts, offset), bucketAt(starts, offset + limit - 1)];
    // Only the rows of the buckets that reach into the page need their ties settled.
    const marks = marksOf(ties.length);
    markBetween(marks, slots, buckets, low, high);
    const page: number[] = [];
    const length = Math.min(limit, count - offset);
    let place = 0;
    if (low === high && length > 0) {
      place = placeAfter(offset - starts[low]!, ties, marks);
      starts[low] = offset;
    }
    for (let filled = 0; filled < length && place < ties.length; place++) {
      const slot = ties[place]!;
      if (!marks[slot]) continue;
      const value = table[codes ? codes[slot]! : slot]!;
      const position = starts[descending ? last - value : value]!++ - offset;
      if (position < 0 || position >= limit) continue;
      page[position] = slot;
      filled++;
    }
    return page;
  }

  #cut(count: number): this {
    this.count = count;
    return this;
  }
}

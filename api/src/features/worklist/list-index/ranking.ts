/** Slots kept in order. A change moves only the slots that changed, so that no request waits for a whole sort. */
export class Ranking {
  readonly #compare: (a: number, b: number) => number;
  readonly #moved = new Set<number>();
  #order = new Int32Array();
  #size = 0;
  #places: Int32Array | undefined;

  /** No two slots may compare as equal. */
  constructor(compare: (a: number, b: number) => number) {
    this.#compare = compare;
  }

  /** The slot is new, or what it is ordered by has changed. */
  move(slot: number): void {
    this.#moved.add(slot);
    this.#size = Math.max(this.#size, slot + 1);
  }

  order(): Int32Array {
    if (this.#moved.size > 0) this.#settle();
    return this.#order;
  }

  /** Each slot's place in the order. */
  places(): Int32Array {
    const order = this.order();
    if (this.#places) return this.#places;
    const places = new Int32Array(this.#size);
    for (let place = 0; place < order.length; place++) places[order[place]!] = place;
    return (this.#places = places);
  }

  #settle(): void {
    const isMoved = new Uint8Array(this.#size);
    for (const slot of this.#moved) isMoved[slot] = 1;
    const kept = this.#order;
    let keptCount = 0;
    for (let index = 0; index < kept.length; index++) if (!isMoved[kept[index]!]) kept[keptCount++] = kept[index]!;

    const order = new Int32Array(keptCount + this.#moved.size);
    let copied = 0;
    for (const [inserted, slot] of [...this.#moved].toSorted(this.#compare).entries()) {
      let [low, high] = [copied, keptCount];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (this.#compare(kept[middle]!, slot) < 0) low = middle + 1;
        else high = middle;
      }
      if (low > copied) order.set(kept.subarray(copied, low), copied + inserted);
      order[low + inserted] = slot;
      copied = low;
    }
    order.set(kept.subarray(copied, keptCount), copied + this.#moved.size);
    this.#order = order;
    this.#places = undefined;
    this.#moved.clear();
  }
}

export const compareTexts = (a = '', b = ''): number => (a < b ? -1 : Number(a > b));

/** Slots in the order of a text of theirs. */
export class TextRanking extends Ranking {
  readonly #texts: string[];

  constructor(ids: string[]) {
    const texts: string[] = [];
    super((a, b) => compareTexts(texts[a], texts[b]) || compareTexts(ids[a], ids[b]));
    this.#texts = texts;
  }

  set(slot: number, text: string): void {
    if (this.#texts[slot] === text) return;
    this.#texts[slot] = text;
    this.move(slot);
  }
}

import { expect } from 'chai';
import * as fc from 'fast-check';
import { Ranking } from './ranking.ts';
import { Rows } from './rows.ts';
import { TextColumn } from './text-column.ts';

const options = { seed: 6 };

describe('the lists’ index', () => {
  it('keeps the order that sorting afresh would give, through any changes', async () => {
    const batches = fc.array(fc.array(fc.tuple(fc.nat(40), fc.nat(9))), { maxLength: 8 });
    const property = fc.property(batches, (changes) => {
      const keys = new Map<number, number>();
      const compare = (a: number, b: number) => keys.get(a)! - keys.get(b)! || a - b;
      const ranking = new Ranking(compare);
      for (const batch of changes) {
        for (const [slot, key] of batch) {
          keys.set(slot, key);
          ranking.move(slot);
        }
        const sorted = [...keys.keys()].sort(compare);
        expect([...ranking.order()]).to.deep.equal(sorted);
        expect(sorted.map((slot) => ranking.places()[slot])).to.deep.equal([...sorted.keys()]);
      }
    });
    await fc.assert(property, options);
  });

  it('gives the page that a stable sort would', async () => {
    const keysOf = fc.array(fc.nat(6), { maxLength: 60 });
    const property = fc.property(keysOf, fc.boolean(), fc.nat(70), fc.nat(20), (keys, descending, offset, limit) => {
      const order = Int32Array.from(keys.keys()).reverse();
      const codes = Int32Array.from(keys);
      const rows = new Rows(keys.length, { codes, table: Int32Array.of(1, 1, 1, 0, 1, 1, 1) });
      const slots = [...order].filter((slot) => keys[slot] !== 3);
      const sorted = slots.toSorted((a, b) => (descending ? keys[b] - keys[a] : keys[a] - keys[b]));
      const page = (all: number[]) => all.slice(offset, offset + limit);
      expect(rows.sortedPage(codes, order, descending, { offset, limit })).to.deep.equal(page(sorted));
      expect(rows.page(order, descending, { offset, limit })).to.deep.equal(
        page(descending ? slots.toReversed() : slots),
      );
    });
    await fc.assert(property, options);
  });

  it('finds exactly the texts that hold a part', async () => {
    // The two ideographs are 26 apart, and so share a code.
    const text = fc.stringMatching(/^[ab1 東枋]{0,12}$/);
    const property = fc.property(fc.array(text), fc.stringMatching(/^[ab1 東枋]{1,4}$/), (texts, part) => {
      const column = new TextColumn();
      for (const round of [texts.toReversed(), texts]) round.forEach((each, slot) => column.set(slot, each));
      expect([...column.holding(part)]).to.deep.equal(texts.map((each) => Number(each.includes(part))));
    });
    await fc.assert(property, { ...options, numRuns: 1000 });
  });
});

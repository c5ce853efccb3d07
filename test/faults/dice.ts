import { hash } from 'node:crypto';

export type Dice = ReturnType<typeof dice>;

/** Each actor throws its own, so that its choices do not depend on how fast the others ran. */
export function dice(seed: number, actor: string) {
  let throws = 0;
  const next = () => hash('sha256', `${seed} ${actor} ${throws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  return {
    chance: (probability: number) => next() < probability,
    upTo: (most: number) => next() * most,
    shuffled: <Item>(items: readonly Item[]) =>
      items
        .map((item) => ({ item, place: next() }))
        .toSorted((a, b) => a.place - b.place)
        .map(({ item }) => item),
  };
}

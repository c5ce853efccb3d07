import { Readable } from 'node:stream';

const AT_ONCE = 4;
const TELL_MS = 5000;

/** Does the work on a few items at once, saying how far it is. Answers the results in the items' order. */
export function inTurns<Item, Result>(
  doing: string,
  items: Item[],
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  let [done, told] = [0, Date.now()];
  async function workAndTell(item: Item): Promise<{ result: Result }> {
    const result = await work(item);
    done++;
    if (Date.now() - told > TELL_MS) {
      told = Date.now();
      console.log(`${doing}: ${done} of ${items.length}`);
    }
    return { result };
  }
  return Readable.from(items)
    .map(workAndTell, { concurrency: AT_ONCE })
    .toArray()
    .then((all: { result: Result }[]) => all.map(({ result }) => result));
}

/** How a command ended. Any problem makes its exit code 1. */
export interface Outcome {
  lines: string[];
  problems: string[];
}

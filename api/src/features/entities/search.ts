import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Relation } from '@chordae/domain/entities/model/relations.ts';
import { searchedTexts, searchWords } from '@chordae/domain/entities/model/typed-search.ts';
import type { Where } from '../../data/query.ts';
import { mayHold } from '../../data/search-key.ts';
import type { Store } from '../../data/store.ts';
import { readerFor } from './paths.ts';
import { alternativesOf, either, searchGroups, whereOf, type Alternative } from './selector.ts';

/** The database plans a query far better with this many ids written out than with a subquery. */
const FEW = 1000;

/** A condition on the row that these references lead to, as one on ours. Empty where no row meets it. */
export async function lookedUp(store: Store, steps: Relation[], where: object): Promise<object[]> {
  const last = steps.at(-1);
  if (!last) return [where];
  const ids = await readerFor(store, last).ids(last.target, { where, limit: FEW + 1 });
  if (ids.length > FEW) {
    return [steps.reduceRight((inner, step) => readerFor(store, step).pointsTo(step.field, step.target, inner), where)];
  }
  return ids.length === 0 ? [] : lookedUp(store, steps.slice(0, -1), { [last.field]: { $in: ids } });
}

/** The same rows, found by the search key where the entity has one. */
async function keyed(store: Store, entity: Entity, word: string, parts: Alternative['parts']): Promise<object[]> {
  const texts = entity.large ? searchedTexts(entity) : [];
  const { inKey = [], other = [] } = Object.groupBy(parts, ({ name }) => (texts.includes(name) ? 'inKey' : 'other'));
  const ids = inKey.length > 0 ? await store.candidates(entity, word, FEW + 1) : [];
  const likely = ids.length > FEW ? mayHold(word) : { id: { $in: ids } };
  const found = { $and: [likely, either(inKey.map(({ where }) => where))] };
  return [...(ids.length > 0 ? [found] : []), ...other.map(({ where }) => where)];
}

/** The same rows as `whereOf`, for a page that someone is waiting for: each word is looked up first. */
export async function quickWhereOf(store: Store, entity: Entity, selector: Selector): Promise<Where<Entity>> {
  const words = searchWords(selector.searchStr ?? '');
  const groups = searchGroups(entity, selector).map(async (group, index) => {
    const ways = alternativesOf(entity, group).map(async ({ steps, parts }) => {
      const found = await keyed(store, steps.at(-1)?.target ?? entity, words[index] as string, parts);
      return found.length > 0 ? lookedUp(store, steps, either(found)) : [];
    });
    return either((await Promise.all(ways)).flat());
  });
  return { $and: [...(await Promise.all(groups)), whereOf(store, entity, { ...selector, searchStr: null })] };
}

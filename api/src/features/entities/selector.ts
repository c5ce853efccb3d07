import type { Condition, Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Relation } from '@chordae/domain/entities/model/relations.ts';
import {
  MOST_SEARCH_WORDS,
  searchConditions,
  type SearchCondition,
} from '@chordae/domain/entities/model/typed-search.ts';
import { DEFAULT_TIME_ZONE } from '@chordae/domain/entities/model/wording.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { validate } from '../../platform/http/validation.ts';
import { comparisonOf } from './comparison.ts';
import { follow, through } from './paths.ts';
import { SelectorSchema } from './record-schemas.ts';

const NOTHING = { id: { $in: [] } };

export const either = (alternatives: object[]): object => (alternatives.length > 0 ? { $or: alternatives } : NOTHING);

export interface Alternative {
  steps: Relation[];
  /** Each on one field of the last step's record. */
  parts: { name: string; where: object }[];
}

/** A group's conditions, gathered by the relations that they pass through. */
export function alternativesOf(entity: Entity, group: SearchCondition[]): Alternative[] {
  const followed = group.map((condition) => ({ condition, ...follow(entity, condition.path) }));
  const byRelation = Map.groupBy(followed, ({ steps }) => steps.map(({ name }) => name).join('.'));
  return [...byRelation.values()].map((same) => ({
    steps: same[0]?.steps ?? [],
    parts: same.map(({ condition, name, field }) => ({
      name,
      where:
        'from' in condition
          ? { [name]: { $gte: condition.from, $lt: condition.before } }
          : comparisonOf(name, field, condition),
    })),
  }));
}

export function searchGroups(entity: Entity, selector: Selector): SearchCondition[][] {
  const { conditions, searchStr, timeZone, ids, excludedIds } = selector;
  validate(SelectorSchema, { conditions, searchStr, timeZone, ids, excludedIds });
  const words = searchConditions(entity, searchStr ?? '', timeZone ?? DEFAULT_TIME_ZONE);
  if (words.length > MOST_SEARCH_WORDS)
    throw invalidField('searchStr', `Search for at most ${MOST_SEARCH_WORDS} words`);
  return words;
}

export function whereOf(store: Store, entity: Entity, selector: Selector): Where<Entity> {
  const { conditions, ids, excludedIds } = selector;
  const words = searchGroups(entity, selector);
  const parts = [...(conditions ?? []), ...words].map((group) =>
    either(
      alternativesOf(entity, group).map((way) =>
        through(store, way.steps, either(way.parts.map(({ where }) => where))),
      ),
    ),
  );
  if (ids) parts.push({ id: { $in: ids } });
  if (excludedIds?.length) parts.push({ id: { $nin: excludedIds } });
  return parts.length > 0 ? { $and: parts } : {};
}

/** Conditions that must all hold, as groups. */
export const allOf = (conditions: Condition[] | null | undefined): Condition[][] =>
  conditions?.map((one) => [one]) ?? [];

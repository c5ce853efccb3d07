import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { relationsOf, type Relation } from '@chordae/domain/entities/model/relations.ts';
import { invalidField } from '@chordae/domain/errors.ts';
import type { Store } from '../../data/store.ts';

const MOST_STEPS = 3;

export const isComparable = (field: Field): boolean => !field.secret && field.kind !== 'json';

/** The relations that a path passes through, and the field that it ends at. A secret looks like no field at all. */
export function follow(entity: Entity, path: string): { steps: Relation[]; name: string; field: Field } {
  const names = path.split('.');
  const name = names.pop() as string;
  if (names.length > MOST_STEPS) throw invalidField(path, `A path passes through at most ${MOST_STEPS} relations`);
  const steps: Relation[] = [];
  for (const step of names) {
    const relation = relationsOf(steps.at(-1)?.target ?? entity).get(step);
    if (!relation) throw invalidField(path, `There is no relation ${step}`);
    steps.push(relation);
  }
  const { fields } = steps.at(-1)?.target ?? entity;
  const field = Object.hasOwn(fields, name) && fields[name];
  if (!field || !isComparable(field)) throw invalidField(path, `There is no field ${name} to filter or sort by`);
  return { steps, name, field };
}

export const readerFor = (store: Store, { outlives }: Relation): Store => (outlives ? store.withDeleted() : store);

/** Each step is a subquery in the related entity's own scope, so a row out of reach matches nothing. */
export function through(store: Store, steps: Relation[], where: object): object {
  return steps.reduceRight((inner, step) => {
    const [ours, theirs] = step.many ? ['id', step.field] : [step.field, 'id'];
    return { [ours]: { $in: readerFor(store, step).valuesOf(step.target, theirs, inner) } };
  }, where);
}

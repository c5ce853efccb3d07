import { plural } from '../../counts.ts';
import { ENTITIES, entityNamed } from '../all.ts';
import type { Entity } from './entity.ts';
import { isNullable, type Field } from './field.ts';
import { camelName, isShort, titleFields } from './wording.ts';

export interface Relation {
  name: string;
  target: Entity;
  /** With it, `field` is the target's and points here. Without it, `field` is ours and points to the target. */
  many: boolean;
  field: string;
  /** Our field may be empty. */
  optional?: boolean;
  /** Our row stays when the target is deleted, as an audit entry does. */
  outlives?: boolean;
}

/** A list that a form edits as a multiple choice. */
export interface Picker {
  relation: Relation;
  /** What is chosen. */
  of: Entity;
  /** Where the relation's rows only join two others: their field that points to what is chosen. */
  through?: string;
}

/** Entities with no rule for reading are the server's own, and no call knows of them. */
export const PUBLISHED_ENTITIES: readonly Entity[] = ENTITIES.filter(({ rights }) => rights.read);

export function targetOf(field: Field): Entity | undefined {
  const target = entityNamed(field.target ?? field.names ?? '');
  return target?.rights.read && !field.secret ? target : undefined;
}

function findRelations(entity: Entity): Map<string, Relation> {
  const relations = new Map<string, Relation>();
  function add(wanted: string, fallback: string, relation: Omit<Relation, 'name'>): void {
    const name = wanted in entity.fields || relations.has(wanted) ? fallback : wanted;
    relations.set(name, { name, ...relation });
  }
  for (const [field, declared] of Object.entries(entity.fields)) {
    const target = targetOf(declared);
    const tie = { optional: isNullable(declared), outlives: Boolean(declared.names) };
    if (target) add(field.replace(/Id$/, ''), `${field}Record`, { target, many: false, field, ...tie });
  }
  for (const target of PUBLISHED_ENTITIES) {
    for (const [field, declared] of Object.entries(target.fields)) {
      if (targetOf(declared) !== (entity.view?.of ?? entity) || (entity.view && !declared.names)) continue;
      const name = declared.listedAs ?? plural(camelName(target));
      add(name, `${name}By${field.charAt(0).toUpperCase()}${field.slice(1)}`, { target, many: true, field });
    }
  }
  return relations;
}

const RELATIONS = new Map(PUBLISHED_ENTITIES.map((entity) => [entity, findRelations(entity)]));

export function relationsOf(entity: Entity): ReadonlyMap<string, Relation> {
  return RELATIONS.get(entity) ?? new Map();
}

/** What a list's column sorts by. A reference sorts by the name that it shows, such as `study.patient.name`. */
export function sortPath(entity: Entity, name: string): string | undefined {
  const field = entity.fields[name] as Field;
  const relation = [...relationsOf(entity).values()].find((one) => !one.many && one.field === name);
  if (!relation) return isShort(field) ? name : undefined;
  const further = sortPath(relation.target, titleFields(relation.target)[0] ?? 'id');
  return further && `${relation.name}.${further}`;
}

/** The two references of an entity whose rows only join two others. */
export function joinedFields(entity: Entity): string[] | undefined {
  const own = Object.entries(entity.fields).filter(([, field]) => !field.filled);
  const isJoin = own.length === 2 && own.every(([, field]) => field.target && field.required);
  return isJoin ? own.map(([name]) => name) : undefined;
}

export function pickersOf(entity: Entity): Picker[] {
  return [...relationsOf(entity).values()].flatMap((relation): Picker[] => {
    const { target, field, many } = relation;
    if (!many) return [];
    if (target.fields[field]?.pickedThere) return [{ relation, of: target }];
    const through = joinedFields(target)?.find((name) => name !== field);
    const of = through && targetOf(target.fields[through] as Field);
    return of ? [{ relation, of, through }] : [];
  });
}

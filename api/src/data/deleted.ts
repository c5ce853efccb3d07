import { entityNamed } from '@chordae/domain/entities/all.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Tables } from './tables.ts';

/** A condition narrowed to the rows that are not deleted, and belong to no deleted patient or study. */
export function withoutDeleted(tables: Tables, entity: Entity, where: object): object {
  // A patient's studies are marked with the patient, so a row with a mark of its own needs no more.
  if ('deletedAt' in entity.fields) return { $and: [{ deletedAt: null }, where] };
  const owners = Object.entries(entity.fields).flatMap(([name, field]): object[] => {
    const target = field.target && entityNamed(field.target);
    if (!target || !('deletedAt' in target.fields)) return [];
    const kept = { [name]: { $nin: tables.subquery(target, 'id', { deletedAt: { $ne: null } }) } };
    return field.required ? [kept] : [{ $or: [{ [name]: null }, kept] }];
  });
  return owners.length > 0 ? { $and: [...owners, where] } : where;
}

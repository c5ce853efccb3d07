import type { Entity } from '../entities/model/entity.ts';
import type { Actor } from './actor.ts';
import { reaches, reachOf } from './rules.ts';

/** Whether someone who may write the row may set this field of it. The store and the forms both ask here. */
export function maySetField(
  actor: Actor,
  entity: Entity,
  name: string,
  row: Readonly<Record<string, unknown>>,
  purpose: 'create' | 'update',
): boolean {
  const field = entity.fields[name];
  if (!field || field.managed || field.filled || (purpose === 'update' && field.createOnly)) return false;
  return !field.writers || reaches(reachOf(actor, field.writers), row);
}

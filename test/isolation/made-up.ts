import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { unique } from '../support/clinic.ts';

function madeUp(field: Field, mark: string): unknown {
  if (field.choices) return Object.keys(field.choices)[0];
  if (field.format === 'email') return `${unique()}@clinic.example`.toLowerCase();
  const words = `${unique()}${mark}`.slice(0, field.maxLength);
  const byKind = { integer: field.minimum ?? 1, number: 1, boolean: true, json: {}, date: '2026-03-02' };
  return { ...byKind, instant: new Date(Date.now() + 86_400_000).toISOString() }[field.kind] ?? words;
}

/** The given values, with one for every other required field, and with a site and a study where there can be one. */
export async function madeUpValues(
  entity: Entity,
  given: object,
  mark: string,
  idOf: (entityName: string) => Promise<string>,
) {
  const values: Record<string, unknown> = { ...given };
  for (const [name, field] of Object.entries(entity.fields)) {
    const places = field.target && !field.filled && (name === 'siteId' || name === 'studyId');
    const target = field.target ?? field.names;
    if (name in values || !(field.required || places)) continue;
    values[name] = target ? await idOf(target) : madeUp(field, mark);
  }
  return values;
}

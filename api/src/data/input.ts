import type { Actor } from '@chordae/domain/access/actor.ts';
import { maySetField } from '@chordae/domain/access/field-rights.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { entitySchema, type JsonSchema } from '@chordae/domain/entities/model/schema.ts';
import { ApiError, invalid } from '@chordae/domain/errors.ts';
import { isOneLine, NOT_ONE_LINE, oneLine } from '@chordae/domain/one-line.ts';
import { isDeepStrictEqual } from 'node:util';
import { v7 as uuid } from 'uuid';
import { validate, withZone } from '../platform/http/validation.ts';
import type { StoredRow, Values } from './tables.ts';

// A record that was read can be sent back as it is.
const ECHOED = new Set(['id', 'created', 'modified', 'actions']);
const WORKED_OUT = 'This field is worked out from other records, and cannot be set';
const schemas = new Map<string, JsonSchema>();

/** Rows are found by it, so it is never reworded. */
function isKey({ fields, uniques = [] }: Entity, name: string): boolean {
  return Boolean(fields[name]?.exact ?? fields[name]?.unique) || uniques.some((names) => names.includes(name));
}

function cleanText(entity: Entity, name: string, text: string): string | null {
  const field = entity.fields[name];
  const isShort = field?.kind === 'text' && !field.secret;
  const clean = !isShort ? text : isKey(entity, name) ? text.trim() : oneLine(text);
  return clean.trim() ? clean : null;
}

/** The given values, valid for the entity. Short text is one trimmed line, and blank text counts as none. */
export function cleanInput(entity: Entity, input: object, purpose: 'create' | 'update'): Values {
  const values: Values = Object.create(null);
  for (const [name, value] of Object.entries(input)) {
    if (value === undefined || ECHOED.has(name)) continue;
    const field = entity.fields[name];
    values[name] = typeof value === 'string' && field?.kind !== 'json' ? cleanText(entity, name, value) : value;
    if (field?.kind === 'instant' && values[name]) values[name] = withZone(value);
  }
  const derived = Object.keys(entity.derived ?? {}).filter((name) => name in values);
  if (derived.length > 0) throw invalid(derived.map((field) => ({ field, message: WORKED_OUT })));
  const key = `${entity.name} ${purpose}`;
  if (!schemas.has(key)) schemas.set(key, entitySchema(entity, purpose));
  validate(schemas.get(key) as JsonSchema, values);
  for (const [name, value] of Object.entries(values)) {
    if (entity.fields[name]?.kind === 'instant' && value) values[name] = new Date(value as string).toISOString();
  }
  return { ...values };
}

export function newRow(entity: Entity, values: Values): StoredRow {
  const now = new Date().toISOString();
  const defaults = Object.entries(entity.fields).map(([name, field]) => [name, structuredClone(field.default) ?? null]);
  return { ...Object.fromEntries(defaults), ...values, id: uuid(), created: now, modified: now };
}

export function changedValues(before: Values, values: Values): Values {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => !isDeepStrictEqual(before[name], value)));
}

function problemOf({ kind, secret, problem }: Field, text: string): string | undefined {
  return kind === 'text' && !secret && !isOneLine(text) ? NOT_ONE_LINE : problem?.(text);
}

function refuseUnlikely(entity: Entity, changes: Values): void {
  const errors = Object.entries(changes).flatMap(([field, value]) => {
    const message = typeof value === 'string' && problemOf(entity.fields[field] as Field, value);
    return message ? [{ field, message }] : [];
  });
  if (errors.length > 0) throw invalid(errors);
}

/** Stops a caller from writing what belongs to a workflow or to an administrator, such as a report's status or a role. */
export function refuseProtectedFields(
  actor: Actor,
  entity: Entity,
  row: Values,
  changes: Values,
  purpose: 'create' | 'update',
): void {
  const refused = Object.keys(changes).filter((name) => !maySetField(actor, entity, name, row, purpose));
  if (refused.length === 0) return refuseUnlikely(entity, changes);
  const errors = refused.map((field) => ({ field, message: 'This field cannot be set directly' }));
  throw new ApiError(403, 'FORBIDDEN', `${refused.join(', ')} cannot be set directly.`, errors);
}

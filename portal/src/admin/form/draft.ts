import { instantAt, zonedIso } from '@chordae/domain/dates.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { typedProblem } from '@chordae/domain/entities/model/problems.ts';
import { isDay } from '@chordae/ui/forms/DayInput.tsx';

/** Of a file field. Files to remove are named by their hashes. */
export interface FileChanges {
  add: File[];
  remove: string[];
}

/** A field's value while it is being edited. */
export type Draft = string | boolean | string[] | FileChanges;

interface ListSchema {
  type?: string;
  items?: { type?: string; enum?: string[] };
}

/** The schema of the items, where a JSON field is a plain list of texts or choices. */
export function listItems({ schema }: Field): ListSchema['items'] {
  const { type, items } = (schema ?? {}) as ListSchema;
  return type === 'array' && (items?.enum || items?.type === 'string') ? items : undefined;
}

export function toDraft(field: Field, value: unknown, timeZone: string): Draft {
  if (field.file) return { add: [], remove: [] };
  if (field.kind === 'boolean') return Boolean(value);
  if (listItems(field)) return (value ?? []) as string[];
  if (value === null || value === undefined) return '';
  if (field.kind === 'json') return JSON.stringify(value, null, 2);
  return field.kind === 'instant' ? zonedIso(value as string, timeZone).slice(0, 16) : String(value as string | number);
}

export function fromDraft(field: Field, draft: Draft, timeZone: string): unknown {
  if (field.file) return field.file.many ? draft : ((draft as FileChanges).add[0] ?? null);
  if (typeof draft !== 'string') return draft;
  if (!draft.trim()) return null;
  if (field.kind === 'json') return JSON.parse(draft);
  if (field.kind === 'instant') return instantAt(draft.slice(0, 10), draft.slice(11), timeZone);
  return field.kind === 'integer' || field.kind === 'number' ? Number(draft) : draft;
}

export function draftProblem(field: Field, draft: Draft): string | undefined {
  if (typeof draft !== 'string') return undefined;
  try {
    if (field.kind === 'json' && draft.trim()) JSON.parse(draft);
  } catch {
    return 'This field must be valid JSON';
  }
  if (field.kind === 'date' && draft.trim() && !isDay(draft)) return 'This field must be a date such as 31/12/1970';
  if (field.kind === 'instant' && draft.trim() && !isDay(draft))
    return 'This field must be a date and time such as 31/12/2026 14:30';
  return typedProblem(field, draft);
}

import { passwordProblem } from '@chordae/domain/access/password.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { PROBLEMS } from '@chordae/domain/entities/model/problems.ts';
import { lengthLimit } from '@chordae/domain/entities/model/schema.ts';
import { api, type Page } from '@chordae/ui/client/api.ts';
import { apiPath } from '../records.ts';
import { draftProblem, type Draft } from './draft.ts';

export const CONFIRMATION = 'confirmPassword';

/** A field's tooltip. */
export function rulesOf(field: Field): string | undefined {
  const rules = [
    field.kind === 'text' && !field.file && `Up to ${lengthLimit(field)} characters.`,
    field.minimum !== undefined && `At least ${field.minimum}.`,
    field.maximum !== undefined && `At most ${field.maximum}.`,
    field.unique && 'No two records may have the same.',
    field.createOnly && 'It cannot be changed later.',
    field.file && `Takes ${field.file.accept.join(', ')}.`,
  ];
  return rules.filter(Boolean).join(' ') || undefined;
}

/** The database has the last word, so a check that fails here says nothing. */
async function isTaken(entity: Entity, name: string, value: string, ownId: string | undefined): Promise<boolean> {
  const found = await api
    .get<Page<{ id: string }>>(apiPath(entity.view?.of ?? entity), { [name]: value.trim() })
    .catch(() => undefined);
  return found?.data.some(({ id }) => id !== ownId) ?? false;
}

/** The installation's least length of a password is the server's to tell. */
export async function problemOf(
  entity: Entity,
  name: string,
  drafts: Record<string, Draft>,
  ownId?: string,
): Promise<string | undefined> {
  const draft = drafts[name] as Draft;
  if (name === CONFIRMATION) return draft === drafts.password ? undefined : 'Password fields do not match';
  const field = entity.fields[name] as Field;
  if (field.secret && ownId && !draft) return undefined;
  const problem = draftProblem(field, draft);
  if (problem || typeof draft !== 'string' || !draft.trim()) return problem;
  if (name === 'password') return passwordProblem(draft, 1);
  return field.unique && !field.secret && (await isTaken(entity, name, draft, ownId)) ? PROBLEMS.unique : undefined;
}

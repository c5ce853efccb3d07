import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { pluralName } from '@chordae/domain/entities/model/wording.ts';
import { ApiError, type FieldError } from '@chordae/domain/errors.ts';
import { request } from '@chordae/ui/client/api.ts';

interface Answer {
  data?: { saved: Record<string, string>[] } | null;
  errors?: { message: string; extensions?: { status?: number; code?: string; errors?: FieldError[] } }[];
}

/** Each file among the values, by its path. */
function filesIn(value: unknown, path: string): [string, File][] {
  if (value instanceof File) return [[path, value]];
  return Object.entries(typeof value === 'object' ? (value ?? {}) : {}).flatMap(([key, inner]) =>
    filesIn(inner, `${path}.${key}`),
  );
}

/** A record with its lists and files, in one transaction. Answers what is told only once, such as a link's key. */
export async function saveRecord(
  entity: Entity,
  input: object,
  mergeReferences: string[],
): Promise<Record<string, string>> {
  const query = `mutation ($inputs: [${entity.name}Input!]!, $mergeReferences: [String!]) {
    saved: save${pluralName(entity)}(inputs: $inputs, mergeReferences: $mergeReferences) { id ${entity.answeredOnce?.join(' ') ?? ''} }
  }`;
  const variables = { inputs: [input], mergeReferences };
  const files = filesIn(variables, 'variables');
  const body = new FormData();
  body.set(
    'operations',
    JSON.stringify({ query, variables }, (_key, value: unknown) => (value instanceof File ? null : value)),
  );
  body.set('map', JSON.stringify(Object.fromEntries(files.map(([path], index) => [index, [path]]))));
  files.forEach(([, file], index) => body.set(String(index), file));
  const { data, errors: [refusal] = [] }: Answer = await (
    await request('/api/graphql', { method: 'POST', body })
  ).json();
  if (!refusal) return data?.saved[0] ?? {};
  const { status = 400, code = 'INVALID', errors } = refusal.extensions ?? {};
  throw new ApiError(status, code, refusal.message, errors);
}

import type { Field } from './field.ts';
import { lengthLimit } from './schema.ts';

/** What a form says before sending, and the server after. */
export const PROBLEMS = {
  required: 'This field is required',
  email: 'The value is not a valid email',
  integer: 'This field must be an integer',
  number: 'This field must be a number',
  unique: 'This value entered has already been used',
  length: (limit: number, length: number): string => `This field takes at most ${limit} characters, and has ${length}`,
};

/** What can be seen to be wrong with a field's typed text. The server checks the rest. */
export function typedProblem(field: Field, typed: string): string | undefined {
  const text = typed.trim();
  if (!text) return field.required || field.default !== undefined ? PROBLEMS.required : undefined;
  if (field.kind === 'integer') return /^-?\d+$/.test(text) ? undefined : PROBLEMS.integer;
  if (field.kind === 'number') return /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? undefined : PROBLEMS.number;
  if (field.kind !== 'text' && field.kind !== 'longText') return undefined;
  if (text.length > lengthLimit(field)) return PROBLEMS.length(lengthLimit(field), text.length);
  return field.format === 'email' && !/^[^\s@]+@[^\s@]+\.[^\s@.]+$/.test(text) ? PROBLEMS.email : undefined;
}

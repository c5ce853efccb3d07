import type { Comparison, Condition } from '@chordae/domain/entities/model/conditions.ts';
import type { Field } from '@chordae/domain/entities/model/field.ts';
import { valueSchema } from '@chordae/domain/entities/model/schema.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import { escapeLike } from '../../data/query.ts';
import { filterInstant, validateQuery } from '../../platform/http/validation.ts';

const PATTERNS: Partial<Record<Comparison, (text: string) => string>> = {
  contains: (text) => `%${escapeLike(text)}%`,
  startsWith: (text) => `${escapeLike(text)}%`,
  endsWith: (text) => `%${escapeLike(text)}`,
  like: (text) => text,
};
const ORDERINGS: Partial<Record<Comparison, string>> = {
  greaterThan: '$gt',
  greaterThanOrEqual: '$gte',
  lessThan: '$lt',
  lessThanOrEqual: '$lte',
};

const schemas = new WeakMap<Field, object>();

/** Values as the field's own type, whether they came as that or as text. */
function typed(path: string, field: Field, given: unknown[]): unknown[] {
  const { kind, choices } = field;
  if (!schemas.has(field)) {
    const items = valueSchema({ kind, choices, maxLength: 1000 });
    schemas.set(field, { type: 'object', properties: { values: { type: 'array', maxItems: 1000, items } } });
  }
  const holder = { values: kind === 'instant' ? given.map(filterInstant) : [...given] };
  try {
    validateQuery(schemas.get(field) as object, holder);
  } catch (error) {
    throw error instanceof ApiError ? invalidField(path, `${path}: ${error.errors[0]?.message}`) : error;
  }
  return holder.values;
}

/** One condition on one of an entity's own fields. Null stands for an empty field, which differs from every value. */
export function comparisonOf(name: string, field: Field, { path, comparison, value = null }: Condition): object {
  const given = [value].flat();
  const present = given.filter((one) => one !== null);
  const [pattern, ordering] = [PATTERNS[comparison ?? 'equal'], ORDERINGS[comparison ?? 'equal']];
  if (pattern && field.kind !== 'text' && field.kind !== 'longText') {
    throw invalidField(path, `${comparison} compares text, and ${path} is not text`);
  }
  const values = typed(path, field, present);
  if (pattern || ordering) {
    if (given.length !== 1 || values.length !== 1) throw invalidField(path, `${comparison} takes one value`);
    return { [name]: pattern ? { $like: pattern(values[0] as string) } : { [ordering as string]: values[0] } };
  }
  const [hasNull, empty] = [given.length > present.length, { [name]: null }];
  if (comparison === 'notEqual' || comparison === 'notIn') {
    return hasNull ? { [name]: { $nin: values, $ne: null } } : { $or: [{ [name]: { $nin: values } }, empty] };
  }
  return { $or: [{ [name]: { $in: values } }, ...(hasNull ? [empty] : [])] };
}

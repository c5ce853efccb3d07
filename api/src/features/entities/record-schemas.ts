import { formatCount } from '@chordae/domain/counts.ts';
import { COMPARISONS } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { isNullable, type Field } from '@chordae/domain/entities/model/field.ts';
import { valueSchema, type JsonSchema } from '@chordae/domain/entities/model/schema.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import Type from 'typebox';

/** The most records that one call changes or names. */
export const MOST_RECORDS = 5000;

export const tooManyRecords = (): ApiError =>
  new ApiError(400, 'TOO_MANY', `At most ${formatCount(MOST_RECORDS)} records change in one call.`);

const orNull = <Value>(schema: object): Type.TOptional<Type.TUnsafe<Value | null>> =>
  Type.Optional(Type.Unsafe<Value | null>({ ...schema, type: [(schema as JsonSchema).type, 'null'] }));

const ids = orNull<string[]>(Type.Array(Type.String({ maxLength: 36 }), { maxItems: MOST_RECORDS }));

const Condition = Type.Object({
  path: Type.String({ maxLength: 200 }),
  comparison: Type.Optional(Type.Unsafe<(typeof COMPARISONS)[number] | null>({ enum: [...COMPARISONS, null] })),
  value: Type.Optional(Type.Unknown()),
});

export const ConditionGroups = Type.Array(Type.Array(Condition, { minItems: 1, maxItems: 30 }), { maxItems: 30 });

export const SelectorSchema = Type.Object(
  {
    conditions: orNull<Type.Static<typeof ConditionGroups>>(ConditionGroups),
    searchStr: orNull<string>(Type.String({ maxLength: 200 })),
    timeZone: orNull<string>(Type.String({ format: 'time-zone' })),
    ids,
    excludedIds: ids,
  },
  // A misspelt condition must not widen a delete.
  { additionalProperties: false },
);

function described(field: Field): JsonSchema {
  const schema = { ...valueSchema(field), description: field.target ? `The id of a ${field.target}` : field.hint };
  return isNullable(field) ? { anyOf: [schema, { type: 'null' }] } : schema;
}

const propertiesOf = (fields: [string, Field][]): JsonSchema =>
  Object.fromEntries(fields.map(([name, field]) => [name, described(field)]));

export const writableFields = (entity: Entity): [string, Field][] =>
  Object.entries(entity.fields).filter(([, field]) => !field.managed && !field.filled);

export const shownFields = (entity: Entity): [string, Field][] =>
  Object.entries(entity.fields).filter(([, field]) => !field.secret);

export function inputSchema(entity: Entity, purpose: 'create' | 'update'): JsonSchema {
  const fields = writableFields(entity).filter(([, field]) => purpose === 'create' || !field.createOnly);
  const required = purpose === 'create' ? fields.filter(([, field]) => field.required).map(([name]) => name) : [];
  return { type: 'object', properties: propertiesOf(fields), required };
}

export function answerSchema(entity: Entity): JsonSchema {
  const actions = { type: 'array', items: { enum: Object.keys(entity.rights) }, description: 'What the caller may do' };
  return {
    type: 'object',
    properties: { ...propertiesOf([...shownFields(entity), ...Object.entries(entity.derived ?? {})]), actions },
  };
}

export const recordOf = ({ name }: Entity): JsonSchema => ({ $ref: `#/components/schemas/${name}` });

import type { Entity } from './entity.ts';
import { isNullable, type Field } from './field.ts';

export type JsonSchema = Record<string, unknown>;

const TEXT_LIMIT = 255;
const LONG_TEXT_LIMIT = 1_000_000;
const INT32 = 2 ** 31;

export function lengthLimit(field: Field): number {
  return field.maxLength ?? (field.kind === 'longText' ? LONG_TEXT_LIMIT : TEXT_LIMIT);
}

export function valueSchema(field: Field): JsonSchema {
  switch (field.kind) {
    case 'text':
    case 'longText':
      return { type: 'string', maxLength: lengthLimit(field), ...(field.format && { format: field.format }) };
    case 'integer':
      return { type: 'integer', minimum: field.minimum ?? -INT32, maximum: field.maximum ?? INT32 - 1 };
    case 'number':
      return { type: 'number', minimum: field.minimum, maximum: field.maximum };
    case 'boolean':
      return { type: 'boolean' };
    case 'date':
      return { type: 'string', format: 'date' };
    case 'instant':
      return { type: 'string', format: 'date-time' };
    case 'choice':
      return { type: 'string', enum: Object.keys(field.choices ?? {}) };
    case 'reference':
      return { type: 'string', maxLength: 36 };
    case 'json':
      return { ...field.schema };
  }
}

function fieldSchema(field: Field): JsonSchema {
  const schema = valueSchema(field);
  return isNullable(field) ? { if: { type: 'null' }, else: schema } : schema;
}

/** The values that a new row, or a change to one, may hold. */
export function entitySchema(entity: Entity, purpose: 'create' | 'update'): JsonSchema {
  const fields = Object.entries(entity.fields);
  return {
    type: 'object',
    properties: Object.fromEntries(fields.map(([name, field]) => [name, fieldSchema(field)])),
    required: purpose === 'create' ? fields.filter(([, field]) => field.required).map(([name]) => name) : [],
    additionalProperties: false,
  };
}

import type { Field } from '@chordae/domain/entities/model/field.ts';
import { lengthLimit } from '@chordae/domain/entities/model/schema.ts';
import { sealedLength } from '../platform/secrets.ts';

export function columnOf(field: Field): Record<string, unknown> {
  const collation = field.exact ? 'utf8mb4_bin' : undefined;
  switch (field.kind) {
    case 'text':
      return {
        type: 'string',
        length: field.sealed ? sealedLength(lengthLimit(field)) : lengthLimit(field),
        collation,
      };
    case 'choice':
      return { type: 'string', length: 40 };
    case 'longText':
      return { type: 'string', columnType: 'mediumtext' };
    case 'json':
      return { type: 'string', columnType: 'longtext' };
    case 'integer':
      return { type: 'integer' };
    case 'number':
      return { type: 'double' };
    case 'boolean':
      return { type: 'boolean' };
    case 'date':
      return { type: 'date' };
    case 'instant':
      return { type: 'string', columnType: 'datetime(3)' };
    case 'reference':
      return { kind: 'm:1', mapToPk: true, deleteRule: field.cascade ? 'cascade' : 'restrict', updateRule: 'restrict' };
  }
}

export function toColumn(field: Field, value: unknown): unknown {
  return field.kind === 'json' && value !== null ? JSON.stringify(value) : value;
}

export function fromColumn(field: Field, value: unknown): unknown {
  if (value === null) return null;
  if (field.kind === 'boolean') return Boolean(value);
  if (field.kind === 'json') return JSON.parse(value as string);
  if (field.kind === 'instant') return `${(value as string).replace(' ', 'T')}Z`;
  return value;
}

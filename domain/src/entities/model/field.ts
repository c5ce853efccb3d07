import type { Static, TSchema } from 'typebox';
import type { Rule } from '../../access/rules.ts';

export type FieldKind =
  | 'text'
  | 'longText'
  | 'integer'
  | 'number'
  | 'boolean'
  | 'date'
  | 'instant'
  | 'choice'
  | 'json'
  | 'reference';

export interface FileRules {
  /** Media types such as `image/*`, or endings such as `.docx`. */
  accept: readonly string[];
  many?: true;
}

export interface FieldOptions<Value> {
  /** Where the field's name, put into words, would not do. */
  label?: string;
  /** Shown under the field in a form. */
  hint?: string;
  /** The field holds a file, which travels by PUT, GET and DELETE at `/api/entity/{Name}/{id}/{field}`. */
  file?: FileRules;
  required?: true;
  default?: Value;
  /** What an administrator's form offers for a new row, in place of the default. */
  suggested?: Value;
  /** What is wrong with a value that a person gives. What a cart or a workflow gives is taken as it is. */
  problem?: (text: string) => string | undefined;
  unique?: true;
  /** Written only by a workflow on the server, never through the generic calls. */
  managed?: true;
  /** The store itself fills it in on every row. */
  filled?: true;
  /** Never leaves the server, and cannot be filtered or sorted on. */
  secret?: true;
  /** Stored encrypted. */
  sealed?: true;
  createOnly?: true;
  /** Changes so often that a change to it alone is not worth an audit entry. */
  unaudited?: true;
  /** Narrows who may set it, among those who may write the row. */
  writers?: Rule;
}

interface TextOptions extends FieldOptions<string> {
  maxLength?: number;
  format?: 'email' | 'time-zone' | 'ae-title' | 'host' | 'provider-number' | 'clock' | 'file-name';
  /** Compared byte for byte, as identifiers must be. Other text ignores case and accents. */
  exact?: true;
  /** It holds the id of a row of that entity, which it may outlive. */
  names?: `${string}Entity`;
}

interface NumberOptions extends FieldOptions<number> {
  minimum?: number;
  maximum?: number;
}

interface ReferenceOptions extends FieldOptions<string> {
  /** The row is removed together with its target. */
  cascade?: true;
  /** What the target calls its list of these rows, where the entity's plural would not do. */
  listedAs?: string;
  /** A write hook says which rows it may name, in place of those that the writer can read. */
  checkedByHook?: true;
  /** The target's form chooses which rows point to it. */
  pickedThere?: true;
}

export interface Field<Value = unknown, Needed extends boolean = boolean>
  extends FieldOptions<unknown>, Omit<TextOptions & NumberOptions & ReferenceOptions, 'default' | 'suggested'> {
  kind: FieldKind;
  /** Of a choice: each key's label. */
  choices?: Readonly<Record<string, string>>;
  /** Of a reference: the name of the entity it points to. */
  target?: string;
  /** Of a JSON field that callers may write. */
  schema?: TSchema;
  /** Carries the types; never set. */
  types?: { value: Value; needed: Needed };
}

type Declared<Value, Options> = Field<
  Options extends { required: true } | { filled: true } | { default: unknown } ? Value : Value | null,
  Options extends { required: true } ? true : false
>;

const ofKind =
  <Value, Allowed extends object>(kind: FieldKind) =>
  <const Options extends Allowed>(options?: Options): Declared<Value, Options> => ({ kind, ...options });

export const text = ofKind<string, TextOptions>('text');
export const longText = ofKind<string, TextOptions>('longText');
/** A key or password that the server must read again: secret, and encrypted as it is written. `unseal` opens it. */
export function credential<const Options extends TextOptions>(options?: Options): Declared<string, Options> {
  return { kind: 'text', secret: true, sealed: true, exact: true, ...options };
}
export const integer = ofKind<number, NumberOptions>('integer');
export const number = ofKind<number, NumberOptions>('number');
export const boolean = ofKind<boolean, FieldOptions<boolean>>('boolean');
/** A calendar date, `1970-12-31`, which no time zone shifts. */
export const date = ofKind<string, FieldOptions<string>>('date');
/** A moment in UTC, `2027-01-02T03:04:05.678Z`. */
export const instant = ofKind<string, FieldOptions<string>>('instant');

export function choice<Key extends string, const Options extends FieldOptions<NoInfer<Key>>>(
  choices: Readonly<Record<Key, string>>,
  options?: Options,
): Declared<Key, Options> {
  return { kind: 'choice', choices, ...options };
}

export function reference<const Options extends ReferenceOptions>(
  target: `${string}Entity`,
  options?: Options,
): Declared<string, Options> {
  return { kind: 'reference', target, ...options };
}

/** JSON that callers may write, checked against its schema. */
export function json<Schema extends TSchema, const Options extends FieldOptions<unknown>>(
  schema: Schema,
  options?: Options,
): Declared<Static<Schema>, Options> {
  return { kind: 'json', schema, ...options };
}

/** JSON that only the server writes: `managedJson<Shape>()({ required: true })`. */
export function managedJson<Value>(): <const Options extends FieldOptions<unknown>>(
  options?: Options,
) => Declared<Value, Options> {
  return (options) => ({ kind: 'json', managed: true, ...options });
}

export interface StoredFile {
  fileName: string;
  contentType: string;
  hash: string;
}

/** Pictures or PDFs, told by their content. */
export function files(accept: FileRules['accept']): Field<StoredFile[], false> {
  return { kind: 'json', managed: true, default: [], file: { accept, many: true } };
}

export function isNullable(field: Field): boolean {
  return !field.required && !field.filled && field.default === undefined;
}

import { COMPARISONS } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity, Row } from '@chordae/domain/entities/model/entity.ts';
import { isNullable, type Field } from '@chordae/domain/entities/model/field.ts';
import { relationsOf, type Relation } from '@chordae/domain/entities/model/relations.ts';
import * as G from 'graphql';
import { shownFields, writableFields } from '../entities/record-schemas.ts';
import type { Writer } from '../entities/writes.ts';
import type { ListArguments, Reader } from './reader.ts';

export interface Context {
  caller: Writer;
  reader: Reader;
}

export type Resolved<Arguments, Source = unknown> = G.GraphQLFieldConfig<Source, Context, Arguments>;

export const needed = <Type extends G.GraphQLNullableType>(type: Type): G.GraphQLNonNull<Type> =>
  new G.GraphQLNonNull(type);
export const listOf = <Type extends G.GraphQLNullableType>(type: Type): G.GraphQLList<G.GraphQLNonNull<Type>> =>
  new G.GraphQLList(needed(type));

const enumOf = (name: string, keys: readonly string[]): G.GraphQLEnumType =>
  new G.GraphQLEnumType({ name, values: Object.fromEntries(keys.map((key) => [key, {}])) });

export const Json = new G.GraphQLScalarType({
  name: 'JSON',
  parseValue: (value) => value,
  parseLiteral: (node, variables) => structuredClone(G.valueFromASTUntyped(node, variables)),
});

const Upload = new G.GraphQLScalarType({
  name: 'File',
  description: 'A part of a multipart request',
  parseValue(value) {
    if (typeof (value as File).arrayBuffer === 'function') return value;
    throw new G.GraphQLError('A file travels as a part of a multipart request.');
  },
});

const FileChanges = new G.GraphQLInputObjectType({
  name: 'FileChanges',
  fields: { add: { type: listOf(Upload) }, remove: { type: listOf(G.GraphQLString), description: 'By hash' } },
});

const Condition = new G.GraphQLInputObjectType({
  name: 'Condition',
  fields: {
    path: { type: needed(G.GraphQLString), description: 'A field, or a path such as patient.name' },
    comparison: { type: enumOf('Comparison', COMPARISONS), defaultValue: 'equal' },
    value: { type: Json },
  },
});

const Sort = new G.GraphQLInputObjectType({
  name: 'Sort',
  fields: { path: { type: needed(G.GraphQLString) }, descending: { type: G.GraphQLBoolean } },
});

export const FILTER = {
  where: { type: listOf(Condition), description: 'A record must meet all of these' },
  conditions: { type: listOf(listOf(Condition)), description: 'A record must meet one condition of every group' },
  searchStr: { type: G.GraphQLString },
  ids: { type: listOf(G.GraphQLID) },
  excludedIds: { type: listOf(G.GraphQLID) },
};

export const LIST = {
  ...FILTER,
  orderBy: { type: listOf(Sort) },
  skip: { type: G.GraphQLInt },
  take: { type: G.GraphQLInt },
};

const SCALARS: Partial<Record<Field['kind'], G.GraphQLScalarType>> = {
  integer: G.GraphQLInt,
  number: G.GraphQLFloat,
  boolean: G.GraphQLBoolean,
  json: Json,
  reference: G.GraphQLID,
};

const made = new Map<string, G.GraphQLNamedType>();

function once<Type extends G.GraphQLNamedType>(name: string, make: (name: string) => Type): Type {
  if (!made.has(name)) made.set(name, make(name));
  return made.get(name) as Type;
}

function valueType(entity: Entity, name: string, { kind, choices }: Field): G.GraphQLScalarType | G.GraphQLEnumType {
  const keys = Object.keys(choices ?? {});
  if (keys.length > 0 && keys.every((key) => /^[a-z]\w*$/i.test(key)))
    return once(`${entity.name}_${name}`, (type) => enumOf(type, keys));
  return name === 'id' ? G.GraphQLID : (SCALARS[kind] ?? G.GraphQLString);
}

function relationField(relation: Relation): Resolved<ListArguments, Row<Entity>> {
  const { target, field } = relation;
  if (relation.many) {
    return {
      type: needed(listOf(recordType(target))),
      args: LIST,
      resolve: async (row, args, { reader }, info) =>
        reader.budget.answer(await reader.pointingTo(row.id, relation, args), info),
    };
  }
  return {
    type: recordType(target),
    resolve: async (row, _args, { reader }, info) =>
      row[field] && reader.budget.answer(await reader.byId(target, row[field] as string), info)[0],
  };
}

function derivedField(entity: Entity, name: string, field: Field): Resolved<unknown, Row<Entity>> {
  return {
    type: valueType(entity, name, field),
    description: field.hint,
    resolve: (row, _args, { reader }) => reader.derived(entity, name, row),
  };
}

export function recordType(entity: Entity): G.GraphQLObjectType<Row<Entity>, Context> {
  const actions: Resolved<unknown, Row<Entity>> = {
    type: needed(listOf(G.GraphQLString)),
    description: 'What the caller may do to it',
    resolve: (row, _args, { caller }) => caller.store.present(entity, row).actions,
  };
  const fields = (): G.GraphQLFieldConfigMap<Row<Entity>, Context> =>
    Object.fromEntries([
      ...shownFields(entity).map(([name, field]) => {
        const type = valueType(entity, name, field);
        return [name, { type: isNullable(field) ? type : needed(type), description: field.hint }];
      }),
      ...Object.entries(entity.derived ?? {}).map(([name, field]) => [name, derivedField(entity, name, field)]),
      ...(entity.answeredOnce ?? []).map((name) => [
        name,
        { type: G.GraphQLString, description: 'Only in the answer that creates it' },
      ]),
      ...[...relationsOf(entity).values()].map((relation) => [relation.name, relationField(relation)]),
      ['actions', actions],
    ]);
  return once(entity.name, (name) => new G.GraphQLObjectType({ name, description: entity.label, fields }));
}

const inputFields = (entity: Entity): [string, G.GraphQLInputFieldConfig][] =>
  writableFields(entity).map(([name, field]) => [name, { type: valueType(entity, name, field) }]);

export function valuesType(entity: Entity): G.GraphQLInputObjectType {
  return once(
    `${entity.name}Values`,
    (name) => new G.GraphQLInputObjectType({ name, fields: Object.fromEntries(inputFields(entity)) }),
  );
}

export function inputType(entity: Entity): G.GraphQLInputObjectType {
  const fields = (): G.GraphQLInputFieldConfigMap =>
    Object.fromEntries([
      ['id', { type: G.GraphQLID, description: 'Of the record to change. Without it, one is created' }],
      ...inputFields(entity),
      ...Object.entries(entity.fields).flatMap(([name, { file }]) =>
        file ? [[name, { type: file.many ? FileChanges : Upload }]] : [],
      ),
      ...[...relationsOf(entity).values()].flatMap(({ name, many, target }) =>
        many ? [[name, { type: listOf(inputType(target)) }]] : [],
      ),
    ]);
  return once(`${entity.name}Input`, (name) => new G.GraphQLInputObjectType({ name, fields }));
}

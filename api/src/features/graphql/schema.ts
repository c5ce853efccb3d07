import { plural } from '@chordae/domain/counts.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import { camelName, pluralName } from '@chordae/domain/entities/model/wording.ts';
import * as G from 'graphql';
import type { StoredRow, Values } from '../../data/tables.ts';
import { writableFields } from '../entities/record-schemas.ts';
import { deleteRecord, inTransaction, updateRecord, writeEach, type Writer } from '../entities/writes.ts';
import { selectorOf, type Filter, type ListArguments } from './reader.ts';
import { saveWorkingReport, workingReport } from './reports.ts';
import { refuseOversized, refuseUnknownLists, saveRecord } from './save.ts';
import {
  FILTER,
  inputType,
  LIST,
  listOf,
  needed,
  recordType,
  valuesType,
  type Context,
  type Resolved,
} from './types.ts';

type Fields = G.GraphQLFieldConfigMap<unknown, Context>;

const Changed = new G.GraphQLObjectType({
  name: 'Changed',
  fields: { value: { type: needed(G.GraphQLInt), description: 'How many records matched' } },
});

function queriesOf(entity: Entity): Fields {
  const one: Resolved<{ id: string }> = {
    type: recordType(entity),
    args: { id: { type: needed(G.GraphQLID) } },
    resolve: async (_root, { id }, { reader }, info) => reader.budget.answer(await reader.byId(entity, id), info)[0],
  };
  const many: Resolved<ListArguments> = {
    type: needed(listOf(recordType(entity))),
    args: LIST,
    resolve: async (_root, args, { reader }, info) => reader.budget.answer(await reader.list(entity, args), info),
  };
  const count: Resolved<Filter> = {
    type: needed(G.GraphQLInt),
    args: FILTER,
    resolve: (_root, args, { reader }) => reader.count(entity, args),
  };
  return { [camelName(entity)]: one, [plural(camelName(entity))]: many, [`count${pluralName(entity)}`]: count };
}

function writing<Result>({ caller, reader }: Context, work: (writer: Writer) => Promise<Result>): Promise<Result> {
  reader.budget.query();
  reader.forget();
  return inTransaction(caller, work);
}

function mutationsOf(entity: Entity): Fields {
  const save: Resolved<{ inputs: Values[]; mergeReferences?: string[] | null }> = {
    type: needed(listOf(recordType(entity))),
    args: {
      inputs: { type: needed(listOf(inputType(entity))) },
      mergeReferences: {
        type: listOf(G.GraphQLString),
        description: 'The given lists that are whole: other records leave them',
      },
    },
    async resolve(_root, { inputs, mergeReferences }, context, info) {
      refuseOversized(entity, inputs);
      refuseUnknownLists(entity, mergeReferences ?? []);
      const saved = await writing(context, async (writer) => {
        const rows: StoredRow[] = [];
        for (const input of inputs) rows.push(await saveRecord(writer, entity, input, mergeReferences ?? []));
        return rows;
      });
      const fresh = saved.map(async (row) =>
        (await context.reader.byId(entity, row.id)).map((now) => ({ ...row, ...now })),
      );
      return context.reader.budget.answer((await Promise.all(fresh)).flat(), info);
    },
  };
  const remove: Resolved<{ ids: string[] }> = {
    type: needed(listOf(G.GraphQLID)),
    args: { ids: { type: needed(listOf(G.GraphQLID)) } },
    resolve: (_root, { ids }, context) =>
      writing(context, async (writer) => {
        refuseOversized(
          entity,
          ids.map((id) => ({ id })),
        );
        for (const id of new Set(ids)) await deleteRecord(writer, entity, id);
        return ids;
      }),
  };
  const each = async (context: Context, filter: Filter, write: Parameters<typeof writeEach>[3]): Promise<object> => ({
    value: await writing(context, (writer) => writeEach(writer, entity, selectorOf(filter), write)),
  });
  const removeWhere: Resolved<Filter> = {
    type: needed(Changed),
    args: FILTER,
    resolve: (_root, filter, context) => each(context, filter, (writer, id) => deleteRecord(writer, entity, id)),
  };
  const updateWhere = (): Resolved<Filter & { values: Values }> => ({
    type: needed(Changed),
    args: { ...FILTER, values: { type: needed(valuesType(entity)) } },
    resolve: (_root, { values, ...filter }, context) =>
      each(context, filter, (writer, id) => updateRecord(writer, entity, id, { ...values })),
  });
  const name = pluralName(entity);
  return {
    [`save${name}`]: save,
    [`delete${name}`]: remove,
    [`delete${name}Conditional`]: removeWhere,
    ...(writableFields(entity).length > 0 && { [`update${name}Conditional`]: updateWhere() }),
  };
}

/** From the declarations. It holds no rule of its own: the store and the REST calls decide everything. */
export function buildSchema(): G.GraphQLSchema {
  const root = (name: string, fieldsOf: (entity: Entity) => Fields, own: Fields): G.GraphQLObjectType =>
    new G.GraphQLObjectType({ name, fields: Object.assign({}, ...PUBLISHED_ENTITIES.map(fieldsOf), own) });
  return new G.GraphQLSchema({
    query: root('Query', queriesOf, { workingReport }),
    mutation: root('Mutation', mutationsOf, { saveWorkingReport }),
  });
}

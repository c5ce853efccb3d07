import type { Entity, NewRow, View } from '@chordae/domain/entities/model/entity.ts';
import { invalid } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Values } from '../../data/tables.ts';
import { route, type Route } from '../../platform/route.ts';
import { inputSchema, recordOf } from './record-schemas.ts';
import { createRecord, deleteRecord, inTransaction, pathOf, updateRecord, type Writer } from './writes.ts';

// The store checks the values against the entity's own schema.
export const AnyRecord = Type.Record(Type.String(), Type.Unknown());

interface Writes {
  create: (writer: Writer, values: Values) => Promise<object>;
  update: (writer: Writer, id: string, values: Values) => Promise<object>;
  remove: (writer: Writer, id: string) => Promise<void>;
}

const read = async (store: Store, entity: Entity, id: string): Promise<object> =>
  store.present(entity, await store.get(entity, id));

function directWrites(entity: Entity): Writes {
  return {
    create: async ({ store }, values) => store.present(entity, await store.create(entity, values as NewRow<Entity>)),
    update: async ({ store }, id, values) => store.present(entity, await store.update(entity, id, values)),
    remove: ({ store }, id) => store.remove(entity, id),
  };
}

function viewWrites(entity: Entity, { of, defaults }: View): Writes {
  function shown(values: Values): Values {
    const strangers = Object.keys(values).filter((name) => name !== 'actions' && !Object.hasOwn(entity.fields, name));
    if (strangers.length > 0) throw invalid(strangers.map((field) => ({ field, message: 'There is no such field' })));
    return values;
  }
  return {
    create: (caller, values) =>
      inTransaction(caller, async (writer) =>
        read(writer.store, entity, (await createRecord(writer, of, { ...defaults, ...shown(values) })).id),
      ),
    async update(writer, id, values) {
      await writer.store.get(entity, id);
      await updateRecord(writer, of, id, shown(values));
      return read(writer.store, entity, id);
    },
    async remove(writer, id) {
      await writer.store.get(entity, id);
      await deleteRecord(writer, of, id);
    },
  };
}

/** Read, create, change and delete one record. */
export function recordRoutes(entity: Entity): Route[] {
  const { create, update, remove } = entity.view ? viewWrites(entity, entity.view) : directWrites(entity);
  const one = { path: `${pathOf(entity)}/:id` as '/:id', access: 'user' } as const;
  const answer = recordOf(entity);
  return [
    route({
      ...one,
      method: 'GET',
      documented: { summary: 'Read one record', answer },
      handle: ({ store, params }) => read(store, entity, params.id),
    }),
    route({
      method: 'POST',
      path: pathOf(entity),
      access: 'user',
      body: AnyRecord,
      documented: { summary: 'Create a record', body: inputSchema(entity, 'create'), answer },
      handle: (call) => create(call, call.body),
    }),
    route({
      ...one,
      method: 'PUT',
      body: AnyRecord,
      documented: { summary: 'Change the given fields', body: inputSchema(entity, 'update'), answer },
      handle: (call) => update(call, call.params.id, call.body),
    }),
    route({
      ...one,
      method: 'DELETE',
      documented: { summary: 'Delete a record' },
      handle: (call) => remove(call, call.params.id),
    }),
  ];
}

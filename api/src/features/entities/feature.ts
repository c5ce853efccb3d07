import type { Selector } from '@chordae/domain/entities/model/conditions.ts';
import type { Entity } from '@chordae/domain/entities/model/entity.ts';
import { PUBLISHED_ENTITIES } from '@chordae/domain/entities/model/relations.ts';
import Type from 'typebox';
import type { Feature } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { answerExport } from './export.ts';
import { fileRoutes } from './file-routes.ts';
import { answerList, fromParameters, ListBody, listParameters } from './list-query.ts';
import { recordRoutes } from './record-routes.ts';
import { ConditionGroups, recordOf, SelectorSchema } from './record-schemas.ts';
import { deleteRecord, pathOf, writeEach } from './writes.ts';

const GroupsOrSelector = Type.Unsafe<Selector | Selector['conditions']>({
  if: { type: 'array' },
  // oxlint-disable-next-line unicorn/no-thenable
  then: ConditionGroups,
  else: SelectorSchema,
});

function listRoutes(entity: Entity): Route[] {
  const path = pathOf(entity);
  const data = { type: 'array', items: recordOf(entity) };
  const answer = { type: 'object', properties: { data, totalCount: { type: ['integer', 'null'] } } };
  return [
    route({
      method: 'GET',
      path,
      access: 'user',
      query: listParameters(entity),
      documented: { summary: 'List records, filtered by any field', answer },
      handle: ({ store, query }) => answerList(store, entity, fromParameters(entity, query as object)),
    }),
    route({
      method: 'POST',
      path: `${path}/list`,
      access: 'user',
      body: ListBody,
      documented: { summary: 'List records by condition groups', answer },
      handle: ({ store, body }) => answerList(store, entity, body),
    }),
    route({
      method: 'POST',
      path: `${path}/export`,
      access: 'user',
      body: GroupsOrSelector,
      documented: { summary: 'Export records as CSV', body: SelectorSchema, answerType: 'text/csv' },
      handle: ({ body, ...call }) =>
        answerExport(call, entity, Array.isArray(body) ? { conditions: body } : (body ?? {})),
    }),
    route({
      method: 'POST',
      path: `${path}/delete`,
      access: 'user',
      body: SelectorSchema,
      documented: { summary: 'Delete all of the selected records, or none' },
      handle: async (call) => ({
        deleted: await writeEach(call, entity, call.body, (writer, id) => deleteRecord(writer, entity, id)),
      }),
    }),
  ];
}

/** The same calls for every declared entity. */
export const entities: Feature = {
  routes: PUBLISHED_ENTITIES.flatMap((entity) => [
    ...listRoutes(entity),
    ...recordRoutes(entity),
    ...Object.entries(entity.fields).flatMap(([name, field]) =>
      field.file?.many ? fileRoutes(entity, name, field) : [],
    ),
  ]),
};

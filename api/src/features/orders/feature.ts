import { keysOf, STUDY_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Order, ORDER_STATUSES } from '@chordae/domain/entities/orders.ts';
import { Patient, Study } from '@chordae/domain/entities/studies.ts';
import { conflict } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { escapeLike, related, type Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { beforeWrite } from '../../data/write-hook.ts';
import type { Feature } from '../../platform/feature.ts';
import { answersCalls } from '../../platform/processes/roles.ts';
import { route } from '../../platform/route.ts';
import { startOrder } from './bookings.ts';
import { listenForHl7 } from './listener.ts';

const ORDERS = '/api/entity/OrderEntity';

async function bookedOrder(store: Store, id: string): Promise<Row<typeof Order>> {
  const order = await store.get(Order, id, { action: 'manage', lock: true });
  if (order.status !== 'BOOKED')
    throw conflict('NOT_BOOKED', `The order has been ${ORDER_STATUSES[order.status].toLowerCase()}.`);
  return order;
}

function matchingWords(searchStr = ''): Where<typeof Order>[] {
  return searchStr
    .split(/[\s,]+/)
    .filter(Boolean)
    .map((word) => {
      const $like = `%${escapeLike(word)}%`;
      return {
        $or: [
          { accessionNumber: { $like } },
          { patientId: related(Patient, { $or: [{ name: { $like } }, { patientId: word }] }) },
        ],
      };
    });
}

export const orders: Feature = {
  hooks: [
    beforeWrite(Patient, async ({ changes: { mergedIntoId }, before, store }) => {
      if (!before || !mergedIntoId) return;
      for (const id of await store.ids(Order, { where: { patientId: before.id } }))
        await store.update(Order, id, { patientId: mergedIntoId });
    }),
  ],
  start: (platform) => (answersCalls(platform.config) ? listenForHl7(platform) : undefined),
  routes: [
    route({
      method: 'GET',
      path: `${ORDERS}/order_list`,
      access: 'user',
      documented: { summary: 'Orders with their patients: those booked soonest first, the others latest first' },
      query: Type.Object({
        status: Type.Enum(keysOf(ORDER_STATUSES), { default: 'BOOKED' }),
        searchStr: Type.Optional(Type.String({ maxLength: 100 })),
        pageNo: Type.Integer({ minimum: 1, maximum: 100_000, default: 1 }),
        pageSize: Type.Integer({ minimum: 1, maximum: 200, default: 20 }),
      }),
      async handle({ store, query: { status, searchStr, pageNo, pageSize } }) {
        const where = { status, $and: matchingWords(searchStr) };
        const direction = status === 'BOOKED' ? 'asc' : 'desc';
        const rows = await store.list(Order, {
          where,
          orderBy: { scheduledAt: direction, id: direction },
          limit: pageSize,
          offset: (pageNo - 1) * pageSize,
        });
        const patients = await store.list(Patient, { where: { id: { $in: rows.map(({ patientId }) => patientId) } } });
        const data = rows.map((row) => ({
          ...store.present(Order, row),
          patient: patients.find(({ id }) => id === row.patientId),
        }));
        return { data, totalCount: await store.count(Order, where) };
      },
    }),
    route({
      method: 'POST',
      path: `${ORDERS}/:id/start`,
      access: 'user',
      documented: { summary: 'Make the order’s study now, for a test that sends no images. Answers the study' },
      body: Type.Object({ studyType: Type.Enum(keysOf(STUDY_TYPES)) }),
      handle: ({ store: caller, params, body: { studyType } }) =>
        caller.transaction(async (store) => {
          const order = await bookedOrder(store, params.id);
          const start = { studyType, studyDate: new Date().toISOString(), studyInstanceUID: order.studyInstanceUid };
          return store.present(Study, await startOrder(store.elevated(), order, start));
        }),
    }),
    route({
      method: 'POST',
      path: `${ORDERS}/:id/cancel`,
      access: 'user',
      documented: { summary: 'Take an order off the worklist. Its sender is not told' },
      handle: ({ store: caller, params }) =>
        caller.transaction(async (store) => {
          const { id } = await bookedOrder(store, params.id);
          return store.present(Order, await store.elevated().update(Order, id, { status: 'CANCELLED' }));
        }),
    }),
  ],
};

import { each, type Table } from '../lines.ts';
import { nobody, superAdmin } from '../roles.ts';

export const table: Table = {
  entities: { ProcessEntity: 'internal' },
  routes: {
    ...each(['GET /api/status', 'POST /api/status/testAlert'], superAdmin),
    'DELETE /api/status/senders/:id': {
      who: superAdmin,
      aim: async ({ add }) => ({ params: { id: await add('SiteSenderEntity') } }),
    },
    // It takes a token of its own, and no sign-in.
    'GET /metrics': nobody,
  },
};

import type { NewRow, Row } from '@chordae/domain/entities/model/entity.ts';
import { User, USER_GROUPS, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { conflict, notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { route, type Route } from '../../platform/route.ts';
import { settleRequest } from '../site-access/requests.ts';
import { Typed } from './passwords.ts';

// The store checks the other members against the entity.
const WithId = Type.Object({ id: Typed });

function activationRoute(path: string, emailConfirmed: boolean): Route {
  return route({
    method: 'POST',
    path,
    access: 'superAdmin',
    body: Type.Object({ Username: Typed }),
    async handle({ store, body }) {
      const user = await store.find(User, { email: body.Username.trim() });
      if (!user) throw notFound(User.label);
      await store.update(User, user.id, { emailConfirmed });
      return { changed: user.emailConfirmed !== emailConfirmed };
    },
  });
}

export const administrationRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/account',
    access: 'superAdmin',
    body: Type.Object({ email: Typed }),
    handle: async ({ store, body }) => store.present(User, await store.create(User, body as NewRow<typeof User>)),
  }),
  route({
    method: 'PUT',
    path: '/api/account',
    access: 'user',
    body: WithId,
    handle: async ({ store, body }) =>
      store.present(User, await store.update(User, body.id, body as Partial<Row<typeof User>>)),
  }),
  route({
    method: 'DELETE',
    path: '/api/account',
    access: 'superAdmin',
    query: WithId,
    handle: ({ store, query }) => store.remove(User, query.id),
  }),
  route({ method: 'GET', path: '/api/account/groups', access: 'user', handle: () => USER_GROUPS }),
  activationRoute('/api/account/activate', true),
  activationRoute('/api/account/deactivate', false),
  // Settles the account together with the site requests that came with it.
  route({
    method: 'POST',
    path: '/api/entity/UserEntity/ApproveAccount',
    access: 'user',
    body: Type.Object({ id: Typed, approved: Type.Boolean() }),
    handle: ({ store, body: { id, approved }, platform }) =>
      store.transaction(async (tx) => {
        const user = await tx.get(User, id, { action: 'manage', lock: true });
        if (user.status !== 'PENDING') throw conflict('SETTLED', 'This request has been settled already.');
        await tx.update(User, id, { status: approved ? 'ACTIVE' : 'INACTIVE' });
        for (const request of await tx.list(UserSiteRequest, { where: { userRequestingSiteId: id } })) {
          await settleRequest(tx, platform.config, request.id, { approved });
        }
      }),
  }),
];

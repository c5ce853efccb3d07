import type { SignInRecord } from '@chordae/domain/access/records.ts';
import { SignIn } from '@chordae/domain/entities/accounts.ts';
import { notFound } from '@chordae/domain/errors.ts';
import { nowIso } from '@chordae/domain/time.ts';
import { route, type Route } from '../../../platform/route.ts';
import { endSignInsOf, signInIn } from '../../../platform/identity/sign-ins.ts';

const PATH = '/api/account/sign-ins';

export const ownSignInRoutes: Route[] = [
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    async handle({ ctx, platform }) {
      const { id: currentId, userId } = signInIn(ctx);
      const now = nowIso();
      const rows = await platform.system.list(SignIn, {
        where: { userId, expires: { $gt: now } },
        orderBy: { lastActive: 'desc' },
      });
      const data = rows.map(({ id, created, lastActive, address, userAgent, locksAt }): SignInRecord => ({
        id,
        created,
        lastActive,
        address,
        userAgent,
        locked: locksAt <= now,
        current: id === currentId,
      }));
      return { data, totalCount: data.length };
    },
  }),
  route({
    method: 'DELETE',
    path: PATH,
    access: 'user',
    handle: ({ ctx, store }) =>
      store.elevated().transaction(async (tx) => {
        await endSignInsOf(tx, signInIn(ctx).userId, signInIn(ctx).id);
        await tx.audit({ eventType: 'SIGN_OUT', eventDetail: 'Ended all other sign-ins' });
      }),
  }),
  route({
    method: 'DELETE',
    path: `${PATH}/:id`,
    access: 'user',
    handle: ({ ctx, store, params }) =>
      store.elevated().transaction(async (tx) => {
        const signIn = await tx.find(SignIn, { id: params.id, userId: signInIn(ctx).userId }, { lock: true });
        if (!signIn) throw notFound(SignIn.label);
        await tx.remove(SignIn, signIn.id);
        await tx.audit({ eventType: 'SIGN_OUT', eventDetail: `Ended the sign-in from ${signIn.address}` });
      }),
  }),
];

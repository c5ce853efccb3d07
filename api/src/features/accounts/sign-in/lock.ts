import type { SignInState } from '@chordae/domain/access/records.ts';
import { SignIn } from '@chordae/domain/entities/accounts.ts';
import { nowIso } from '@chordae/domain/time.ts';
import Type from 'typebox';
import type { Platform } from '../../../platform/feature.ts';
import { route, type Route } from '../../../platform/route.ts';
import { freshTimes, noteActivity, signInIn, type ActiveSignIn } from '../../../platform/identity/sign-ins.ts';
import { demandPassword, Typed } from '../passwords.ts';

function stateOf({ hold, locksAt, actor, user }: ActiveSignIn): SignInState {
  const locksInMs = Math.max(0, Date.parse(locksAt) - Date.now());
  return { hold, locksInMs, name: actor.name, email: user.email, hasPassword: user.password !== null };
}

/** For a user who has just proved again who they are. */
export async function unlock(
  platform: Platform,
  signIn: ActiveSignIn,
  proof: { secondFactorDone?: true } = {},
): Promise<void> {
  const times = await freshTimes(platform, signIn.user);
  await platform
    .storeFor(signIn.actor)
    .elevated()
    .transaction(async (store) => {
      await store.update(SignIn, signIn.id, { ...times, ...proof });
      await store.audit({ eventType: 'SIGN_IN', eventDetail: 'Unlocked' });
    });
}

export const lockRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/authorization/state',
    access: 'evenLocked',
    handle: ({ ctx }) => stateOf(signInIn(ctx)),
  }),
  route({
    method: 'POST',
    path: '/api/authorization/activity',
    access: 'evenLocked',
    async handle({ ctx, platform }) {
      const signIn = signInIn(ctx);
      return stateOf(signIn.hold ? signIn : { ...signIn, locksAt: await noteActivity(platform, signIn, true) });
    },
  }),
  route({
    method: 'POST',
    path: '/api/authorization/lock',
    access: 'evenLocked',
    async handle({ ctx, platform }) {
      await platform.system.update(SignIn, signInIn(ctx).id, { locksAt: nowIso() });
    },
  }),
  route({
    method: 'POST',
    path: '/api/authorization/unlock',
    access: 'evenLocked',
    body: Type.Object({ password: Typed }),
    async handle({ body, ctx, platform }) {
      await demandPassword(platform, ctx, 'password', body.password);
      await unlock(platform, signInIn(ctx));
    },
  }),
];

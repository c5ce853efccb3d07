import { SecondFactor, SignIn } from '@chordae/domain/entities/accounts.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { conflict, forbidden } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Store } from '../../../data/store.ts';
import { route, type Route } from '../../../platform/route.ts';
import { signInIn, type ActiveSignIn } from '../../../platform/identity/sign-ins.ts';
import { demandPassword, Typed } from '../passwords.ts';
import { newRecoveryCodes, newSecret, removeSecondFactor, withCode } from './second-factor.ts';

const PATH = '/api/account/second-factor';

function demandState(enabled: boolean, wanted: boolean): void {
  if (enabled !== wanted)
    throw conflict('SECOND_FACTOR', `Your second factor is ${enabled ? 'on already' : 'not on'}.`);
}

function codeRoute(
  path: string,
  { access = 'user', whenEnabled = true }: { access?: Route['access']; whenEnabled?: boolean },
  work: (elevated: Store, signIn: ActiveSignIn, factorId: string) => Promise<object | void>,
): Route {
  return route({
    method: 'POST',
    path,
    access,
    body: Type.Object({ code: Typed }),
    handle({ body: { code }, ctx, platform }) {
      const signIn = signInIn(ctx);
      if (signIn.hold === 'LOCKED') throw forbidden('Enter your password first.');
      demandState(signIn.user.secondFactorEnabled, whenEnabled);
      const store = platform.storeFor(signIn.actor);
      return withCode(platform, store, { userId: signIn.userId, code }, (tx, factorId) => work(tx, signIn, factorId));
    },
  });
}

export const secondFactorRoutes: Route[] = [
  route({
    method: 'GET',
    path: PATH,
    access: 'user',
    async handle({ ctx, platform }) {
      const { user } = signInIn(ctx);
      const factor = await platform.system.find(SecondFactor, { userId: user.id });
      return {
        enabled: user.secondFactorEnabled,
        recoveryCodesLeft: factor?.recoveryHashes.length ?? 0,
        hasPassword: user.password !== null,
      };
    },
  }),
  route({
    method: 'POST',
    path: `${PATH}/begin`,
    access: 'user',
    body: Type.Object({ password: Type.Optional(Typed) }),
    async handle({ body, ctx, platform }) {
      const { user } = signInIn(ctx);
      if (user.password) await demandPassword(platform, ctx, 'password', body.password ?? '');
      return platform.system.transaction(async (store) => {
        demandState((await store.get(User, user.id, { lock: true })).secondFactorEnabled, false);
        return newSecret(store, user);
      });
    },
  }),
  codeRoute(`${PATH}/confirm`, { whenEnabled: false }, async (store, signIn, factorId) => {
    await store.update(User, signIn.userId, { secondFactorEnabled: true });
    await store.update(SignIn, signIn.id, { secondFactorDone: true });
    return newRecoveryCodes(store, factorId);
  }),
  codeRoute(`${PATH}/recovery-codes`, {}, (store, _signIn, factorId) => newRecoveryCodes(store, factorId)),
  codeRoute(`${PATH}/remove`, {}, async (store, signIn) => {
    await removeSecondFactor(store, signIn.userId, signIn.id);
    await store.update(SignIn, signIn.id, { secondFactorDone: false });
  }),
  codeRoute('/api/authorization/second-factor', { access: 'evenLocked' }, async (store, signIn) => {
    await store.update(SignIn, signIn.id, { secondFactorDone: true });
    await store.audit({ eventType: 'SIGN_IN', eventDetail: 'Second factor accepted' });
  }),
  // Not for site admins: whoever can remove a factor is one password away from the account.
  route({
    method: 'DELETE',
    path: '/api/entity/UserEntity/:id/second-factor',
    access: 'superAdmin',
    handle: ({ store, params }) => store.elevated().transaction((tx) => removeSecondFactor(tx, params.id)),
  }),
];

import { HOLDS } from '@chordae/domain/access/current-user.ts';
import { localPath } from '@chordae/domain/access/local-path.ts';
import type { SignInOptions } from '@chordae/domain/access/records.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { ApiError, invalidField } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Platform } from '../../../platform/feature.ts';
import { route, type Route } from '../../../platform/route.ts';
import { beginSignIn, endSignIn, maySignIn, signInIn } from '../../../platform/identity/sign-ins.ts';
import { currentUser } from '../current-user.ts';
import { demandGoodPassword, isPassword, Typed } from '../passwords.ts';
import { countPassword } from '../throttles.ts';

/** A password that an administrator chose is good only for choosing another. */
async function replaceGivenPassword(
  { system, config }: Platform,
  userId: string,
  { password, newPassword }: { password: string; newPassword?: string },
): Promise<void> {
  if (newPassword === undefined)
    throw new ApiError(401, 'NEW_PASSWORD_NEEDED', 'An administrator chose this password. Choose one of your own.');
  if (newPassword.normalize() === password.normalize())
    throw invalidField('password', 'Choose another password than the one that you were given');
  await demandGoodPassword(config, newPassword);
  await system.update(User, userId, { password: newPassword });
}

export const signInRoutes: Route[] = [
  route({
    method: 'GET',
    path: '/api/authorization/options',
    access: 'public',
    handle: async ({ platform: { config, system } }): Promise<SignInOptions> => ({
      singleSignOn: config.OIDC_ISSUER ? config.OIDC_NAME : null,
      passwordMinLength: config.PASSWORD_MIN_LENGTH,
      sendsMail: config.SMTP_URL !== undefined,
      awaitsSetup: !(await system.find(User, {})),
    }),
  }),
  route({
    method: 'POST',
    path: '/api/authorization/login',
    access: 'public',
    body: Type.Object({ username: Typed, password: Typed, newPassword: Type.Optional(Typed) }),
    async handle({ body, ctx, platform, store }) {
      const forgive = await countPassword(ctx.ip, body.username);
      const user = await platform.system.find(User, { email: body.username.trim() });
      if (!(await isPassword(user?.password, body.password)) || !user || !maySignIn(user)) {
        const about = user && { entity: User, row: user };
        await store.audit({ eventType: 'SIGN_IN_FAILED', eventDetail: `From ${ctx.ip}`, about });
        throw new ApiError(401, 'LOGIN_FAILED', 'The email or password is wrong, or the account is not active.');
      }
      await forgive();
      if (user.mustChangePassword) await replaceGivenPassword(platform, user.id, body);
      const signIn = await beginSignIn(platform, ctx, user);
      if (signIn.hold) throw new ApiError(401, signIn.hold, HOLDS[signIn.hold]);
      return currentUser(platform, signIn);
    },
  }),
  route({
    method: 'POST',
    path: '/api/authorization/logout',
    access: 'evenLocked',
    query: Type.Object({ redirect: Type.Optional(Type.String()) }),
    async handle({ query, ctx, platform }) {
      await endSignIn(platform, ctx);
      return { redirect: localPath(query.redirect) };
    },
  }),
  route({
    method: 'GET',
    path: '/api/account/me',
    access: 'user',
    handle: ({ ctx, platform }) => currentUser(platform, signInIn(ctx)),
  }),
];

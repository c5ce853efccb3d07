import { HOLDS } from '@chordae/domain/access/current-user.ts';
import { localPath } from '@chordae/domain/access/local-path.ts';
import type { SignInOptions } from '@chordae/domain/access/records.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import { route, type Route } from '../../../platform/route.ts';
import { beginSignIn, endSignIn, maySignIn, signInIn } from '../../../platform/identity/sign-ins.ts';
import { currentUser } from '../current-user.ts';
import { isPassword, Typed } from '../passwords.ts';
import { countPassword } from '../throttles.ts';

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
    body: Type.Object({ username: Typed, password: Typed }),
    async handle({ body, ctx, platform, store }) {
      const forgive = await countPassword(ctx.ip, body.username);
      const user = await platform.system.find(User, { email: body.username.trim() });
      if (!(await isPassword(user?.password, body.password)) || !user || !maySignIn(user)) {
        const about = user && { entity: User, row: user };
        await store.audit({ eventType: 'SIGN_IN_FAILED', eventDetail: `From ${ctx.ip}`, about });
        throw new ApiError(401, 'LOGIN_FAILED', 'The email or password is wrong, or the account is not active.');
      }
      await forgive();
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

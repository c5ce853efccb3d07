import { localPath } from '@chordae/domain/access/local-path.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { User } from '@chordae/domain/entities/users.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import { fromNow, nowIso } from '@chordae/domain/time.ts';
import type { Context } from 'koa';
import Type from 'typebox';
import type { Store } from '../../../data/store.ts';
import type { Config } from '../../../platform/config.ts';
import { route, type Route } from '../../../platform/route.ts';
import { hashToken, seal, unseal } from '../../../platform/secrets.ts';
import { beginSignIn, cookieName, maySignIn, signInOf } from '../../../platform/identity/sign-ins.ts';
import { unlock } from './lock.ts';
import { beginAttempt, identityFrom, type Attempt, type Identity } from './oidc-provider.ts';

const PATH = '/api/authorization/sso';
const ATTEMPT_MS = 10 * 60_000;
const COOKIE = { sameSite: 'lax' } as const;

type Kept = Attempt & { redirect: string; expires: string };

const attemptCookie = (config: Config): string => `${cookieName(config)}-sso`;
const refusal = (message: string): ApiError => new ApiError(401, 'LOGIN_FAILED', message);

function takeAttempt(config: Config, ctx: Context): Kept {
  const sealed = ctx.cookies.get(attemptCookie(config));
  ctx.cookies.set(attemptCookie(config), null, COOKIE);
  try {
    const kept: Kept = JSON.parse(unseal(config, sealed ?? ''));
    if (kept.expires > nowIso()) return kept;
  } catch {
    // A missing or altered cookie is answered as a stale one is.
  }
  throw refusal('This sign-in took too long, or began in another browser. Start again.');
}

/** The address finds the account once. From then on only the same person at the provider does. */
function accountOf(system: Store, { issuer, subject, verifiedEmail }: Identity): Promise<Row<typeof User> | undefined> {
  const oidcIdentity = hashToken(JSON.stringify([issuer, subject]));
  return system.transaction(async (store) => {
    const linked = await store.find(User, { oidcIdentity });
    if (linked || !verifiedEmail) return linked;
    const user = await store.find(User, { email: verifiedEmail, oidcIdentity: null }, { lock: true });
    // The database takes letters with and without accents for the same.
    if (user?.email.toLowerCase() !== verifiedEmail.toLowerCase() || !maySignIn(user)) return undefined;
    return store.update(User, user.id, { oidcIdentity });
  });
}

export const singleSignOnRoutes: Route[] = [
  route({
    method: 'POST',
    path: `${PATH}/start`,
    access: 'public',
    body: Type.Object({ redirect: Type.Optional(Type.String({ maxLength: 1000 })) }),
    async handle({ body, ctx, platform }) {
      const { config } = platform;
      const open = await signInOf(platform, ctx.req);
      const { attempt, url } = await beginAttempt(
        config,
        Boolean(open) || !config.OIDC_REUSE_SESSION,
        open?.user.email,
      );
      const kept: Kept = { ...attempt, redirect: localPath(body.redirect), expires: fromNow(ATTEMPT_MS) };
      ctx.cookies.set(attemptCookie(config), seal(config, JSON.stringify(kept)), COOKIE);
      return { url };
    },
  }),
  route({
    method: 'POST',
    path: `${PATH}/finish`,
    access: 'public',
    body: Type.Object({ query: Type.String({ maxLength: 8000 }) }),
    async handle({ body, ctx, platform, store }) {
      const attempt = takeAttempt(platform.config, ctx);
      const identity = await identityFrom(platform.config, attempt, body.query).catch(
        (error: Error & { error?: string }) => {
          platform.log.warn({ err: error, answer: error.error }, 'Single sign-on failed');
          throw refusal('The single sign-on provider did not confirm who you are.');
        },
      );
      const user = await accountOf(platform.system, identity);
      if (!user || !maySignIn(user)) {
        const about = user && { entity: User, row: user };
        await store.audit({ eventType: 'SIGN_IN_FAILED', eventDetail: `From ${ctx.ip}, by single sign-on`, about });
        throw refusal('No active account here is yours. Request one with the address that you use at work.');
      }
      const proof = identity.usedSecondFactor ? ({ secondFactorDone: true } as const) : {};
      const open = await signInOf(platform, ctx.req);
      const unlocked = attempt.afresh && open?.userId === user.id;
      await (unlocked
        ? unlock(platform, open, proof)
        : beginSignIn(platform, ctx, user, { ...proof, singleSignOn: true }));
      return { redirect: attempt.redirect };
    },
  }),
  // For a user whom the provider has issued a new identity, or after a change of provider.
  route({
    method: 'DELETE',
    path: '/api/entity/UserEntity/:id/single-sign-on',
    access: 'superAdmin',
    async handle({ store, params }) {
      await store.elevated().update(User, params.id, { oidcIdentity: null });
    },
  }),
];

import { ACCESS_LEVELS, keysOf, USER_TYPES } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { ApiError } from '@chordae/domain/errors.ts';
import * as wording from '@chordae/templates/mail/accounts.ts';
import { setTimeout as pause } from 'node:timers/promises';
import Type, { type Static } from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Platform } from '../../platform/feature.ts';
import { route, type Route } from '../../platform/route.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';
import { announceRequestsOf } from '../site-access/notices.ts';
import { siteWithKey } from '../sites/site-keys.ts';
import { awaitsConfirmation, hasHadEnoughMail, issueLink, spendLink } from './links.ts';
import { demandGoodPassword, isPassword, Typed } from './passwords.ts';
import { countPublicCall } from './throttles.ts';

const EVEN_ANSWER_MS = 400;
const accessLevel = Type.Enum(keysOf(ACCESS_LEVELS), { default: 'VIEW_ONLY' });
const detail = Type.Optional(Type.Union([Typed, Type.Null()]));

const Registration = Type.Object({
  name: Type.String({ maxLength: 255, pattern: '\\S' }),
  firstname: detail,
  lastname: detail,
  email: Type.String({ format: 'email', maxLength: 255 }),
  password: Typed,
  userType: Type.Enum(keysOf(USER_TYPES).filter((type) => type !== 'CLIENT_DEVICE')),
  initials: detail,
  asarNumber: detail,
  providerNumber: Type.Optional(Type.Union([Type.String({ maxLength: 255, format: 'provider-number' }), Type.Null()])),
  accessKey: Type.Optional(Typed),
  accessLevel,
});

/** The work differs a little for an address that has an account. The time that it takes must not. */
async function evenly(work: Promise<void>): Promise<void> {
  await Promise.allSettled([work, pause(EVEN_ANSWER_MS)]);
  return work;
}

/** A request that nobody has confirmed or acted on. It does not hold the address against its real owner. */
async function isBareRequest(store: Store, user: Row<typeof User>): Promise<boolean> {
  if (user.status !== 'PENDING' || user.groups.includes('SuperAdmin')) return false;
  return (await awaitsConfirmation(store, user.id)) && (await store.count(UserSiteAccess, { userId: user.id })) === 0;
}

function register({ system, config }: Platform, form: Static<typeof Registration>, siteId?: string): Promise<void> {
  const { name, firstname, lastname, email, password, userType, initials, asarNumber, providerNumber } = form;
  return system.transaction(async (store) => {
    const existing = await store.find(User, { email }, { lock: true });
    const isFlooded = await hasHadEnoughMail(store, email);
    if (isFlooded || (existing && !(await isBareRequest(store, existing)))) {
      await isPassword(null, password);
      const notice = wording.alreadyRegistered(linkTo(config, '/reset-password-request'));
      return isFlooded ? undefined : queueMail(store, config, email, notice);
    }
    if (existing) await store.remove(User, existing.id);
    const details = { name, firstname, lastname, initials, asarNumber, providerNumber };
    // Of two requests for one address, either may be a stranger's. Neither password is kept, then.
    const user = await store.create(User, { email, userType, ...details, ...(!existing && { password }) });
    if (siteId) {
      const request = { userRequestingSiteId: user.id, siteRequestedId: siteId, accessLevel: form.accessLevel };
      await store.create(UserSiteRequest, request);
    }
    const confirmation = await issueLink(store, config, user, 'CONFIRM_EMAIL');
    const mail = existing
      ? wording.choosePassword(await issueLink(store, config, user, 'RESET_PASSWORD'))
      : wording.confirmEmail(confirmation);
    await queueMail(store, config, email, mail);
  });
}

/** Two requests for one new address at once: the second is answered as any other. */
function unlessDuplicate(error: unknown): void {
  if (!(error instanceof ApiError && error.code === 'DUPLICATE')) throw error;
}

export const registrationRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/register/user-entity',
    access: 'public',
    body: Registration,
    async handle({ body, ctx, platform }) {
      await countPublicCall(ctx.ip);
      await demandGoodPassword(platform.config, body.password);
      const site = body.accessKey === undefined ? undefined : await siteWithKey(platform, ctx, body.accessKey);
      await evenly(register(platform, body, site?.id).catch(unlessDuplicate));
    },
  }),
  // For a caller that registered without the site's key.
  route({
    method: 'POST',
    path: '/api/entity/UserSiteRequestEntity/CreateInitialSiteRequest',
    access: 'public',
    body: Type.Object({ email: Typed, accessKey: Typed, accessLevel }),
    async handle({ body, ctx, platform }) {
      await countPublicCall(ctx.ip);
      const site = await siteWithKey(platform, ctx, body.accessKey);
      await evenly(
        platform.system.transaction(async (store) => {
          const user = await store.find(User, { email: body.email.trim() }, { lock: true });
          if (!user || !(await isBareRequest(store, user))) return;
          const own = { userRequestingSiteId: user.id };
          if ((await store.count(UserSiteRequest, own)) > 0) return;
          await store.create(UserSiteRequest, { ...own, siteRequestedId: site.id, accessLevel: body.accessLevel });
        }),
      );
    },
  }),
  route({
    method: 'POST',
    path: '/api/register/confirm-email',
    access: 'public',
    body: Type.Object({ token: Typed, email: Typed }),
    handle: ({ body, platform: { system, config } }) =>
      system.transaction(async (store) => {
        const { user } = await spendLink(store, body, ['CONFIRM_EMAIL']);
        await store.update(User, user.id, { emailConfirmed: true });
        await announceRequestsOf(store, config, user.id);
      }),
  }),
];

import { ACCESS_LEVELS, keysOf, type AccessLevel } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { conflict } from '@chordae/domain/errors.ts';
import * as wording from '@chordae/templates/mail/accounts.ts';
import Type from 'typebox';
import type { Store } from '../../data/store.ts';
import type { Config } from '../../platform/config.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { Typed } from '../accounts/passwords.ts';
import { countInvitation } from '../accounts/throttles.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';
import { siteWithKey } from '../sites/site-keys.ts';
import { announceRequest } from './notices.ts';

export const Level = Type.Enum(keysOf(ACCESS_LEVELS));

/** Gives the access or changes its level, closes any request for it, and tells the user. */
export async function admitToSite(
  elevated: Store,
  config: Config,
  user: Row<typeof User>,
  site: Row<typeof Site>,
  accessLevel: AccessLevel,
): Promise<void> {
  const pair = { userId: user.id, siteId: site.id };
  const held = await elevated.find(UserSiteAccess, pair, { lock: true });
  await (held
    ? elevated.update(UserSiteAccess, held.id, { accessLevel })
    : elevated.create(UserSiteAccess, { ...pair, accessLevel }));
  const request = await elevated.find(UserSiteRequest, { userRequestingSiteId: user.id, siteRequestedId: site.id });
  if (request) await elevated.remove(UserSiteRequest, request.id);
  const notice = wording.accessGranted(site.siteName, ACCESS_LEVELS[accessLevel], linkTo(config, '/'));
  if (user.emailConfirmed) await queueMail(elevated, config, user.email, notice);
}

export function settleRequest(
  store: Store,
  config: Config,
  id: string,
  { approved, accessLevel }: { approved: boolean; accessLevel?: AccessLevel },
): Promise<void> {
  return store.transaction(async (tx) => {
    const request = await tx.get(UserSiteRequest, id, { action: 'approve', lock: true });
    const elevated = tx.elevated();
    const user = await elevated.get(User, request.userRequestingSiteId);
    const site = await elevated.get(Site, request.siteRequestedId);
    if (approved) return admitToSite(elevated, config, user, site, accessLevel ?? request.accessLevel);
    await tx.remove(UserSiteRequest, id);
    if (user.emailConfirmed) await queueMail(tx, config, user.email, wording.accessRefused(site.siteName));
  });
}

export const requestRoutes: Route[] = [
  route({
    method: 'POST',
    path: '/api/entity/UserSiteRequestEntity/RequestSiteAccess',
    access: 'user',
    body: Type.Object({ accessKey: Typed, accessLevel: Level }),
    async handle({ store, body: { accessKey, accessLevel }, ctx, platform }) {
      const userId = userOf(store).id;
      await countInvitation(userId);
      const site = await siteWithKey(platform, ctx, accessKey);
      await store.elevated().transaction(async (tx) => {
        const held = await tx.find(UserSiteAccess, { userId, siteId: site.id });
        if (held && (held.accessLevel === accessLevel || held.accessLevel === 'FULL_ACCESS')) {
          throw conflict('HAS_ACCESS', `You already have ${ACCESS_LEVELS[held.accessLevel]} to ${site.siteName}.`);
        }
        const pair = { userRequestingSiteId: userId, siteRequestedId: site.id };
        const open = await tx.find(UserSiteRequest, pair, { lock: true });
        if (open) await tx.update(UserSiteRequest, open.id, { accessLevel });
        else await announceRequest(tx, platform.config, await tx.create(UserSiteRequest, { ...pair, accessLevel }));
      });
      return site;
    },
  }),
  route({
    method: 'POST',
    path: '/api/entity/UserSiteRequestEntity/ApproveSiteRequest',
    access: 'user',
    // Who is let in comes from the request itself, never from an address in the call.
    body: Type.Object({ id: Typed, approved: Type.Boolean(), accessLevel: Type.Optional(Level) }),
    handle: ({ store, body, platform }) => settleRequest(store, platform.config, body.id, body),
  }),
];

import { ACCESS_LEVELS } from '@chordae/domain/entities/choices.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import { requestWaiting } from '@chordae/templates/mail/accounts.ts';
import type { Store } from '../../data/store.ts';
import { SUPER_ADMIN_ROWS } from '../../platform/identity/actors.ts';
import type { Config } from '../../platform/config.ts';
import { maySignIn } from '../../platform/identity/sign-ins.ts';
import { linkTo, queueMail } from '../mail/queue-mail.ts';

/** The site's own admins, or the super admins where it has none. */
async function reviewersOf(store: Store, siteId: string): Promise<Row<typeof User>[]> {
  const accesses = await store.list(UserSiteAccess, { where: { siteId, accessLevel: 'FULL_ACCESS' } });
  const where = { id: { $in: accesses.map(({ userId }) => userId) }, userType: 'SITE_ADMIN' } as const;
  const siteAdmins = (await store.list(User, { where })).filter(maySignIn);
  return siteAdmins.length > 0 ? siteAdmins : (await store.list(User, { where: SUPER_ADMIN_ROWS })).filter(maySignIn);
}

export async function announceRequest(
  elevated: Store,
  config: Config,
  request: Row<typeof UserSiteRequest>,
): Promise<void> {
  const user = await elevated.get(User, request.userRequestingSiteId);
  const site = await elevated.get(Site, request.siteRequestedId);
  const page = user.status === 'PENDING' ? '/userdashboard?tab=requests' : '/sitedashboard/requests';
  const person = `${userName(user)} (${user.email})`;
  const notice = requestWaiting(person, site.siteName, ACCESS_LEVELS[request.accessLevel], linkTo(config, page));
  for (const { email } of await reviewersOf(elevated, site.id)) await queueMail(elevated, config, email, notice);
}

/** A newcomer's requests trouble nobody until their address is confirmed. */
export async function announceRequestsOf(elevated: Store, config: Config, userId: string): Promise<void> {
  for (const request of await elevated.list(UserSiteRequest, { where: { userRequestingSiteId: userId } })) {
    await announceRequest(elevated, config, request);
  }
}

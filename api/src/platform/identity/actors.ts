import { isAdministrator } from '@chordae/domain/access/administrators.ts';
import type { People, SiteGrant, UserActor } from '@chordae/domain/access/actor.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';

export const SUPER_ADMIN_ROWS = { groups: { $like: '%"SuperAdmin"%' } };

/** The users who have, or have asked for, such a site. */
function tiedTo(system: Store, site: { $in: string[] } | { $nin: string[] }): Where<typeof User> {
  return {
    $or: [
      { id: { $in: system.valuesOf(UserSiteAccess, 'userId', { siteId: site }) } },
      { id: { $in: system.valuesOf(UserSiteRequest, 'userRequestingSiteId', { siteRequestedId: site }) } },
    ],
  };
}

const withFullAccess = (grants: SiteGrant[]): string[] =>
  grants.filter(({ accessLevel }) => accessLevel === 'FULL_ACCESS').map(({ siteId }) => siteId);

async function peopleOf(system: Store, adminId: string, grants: SiteGrant[]): Promise<People> {
  const theirs = (): Where<typeof User> => tiedTo(system, { $in: grants.map(({ siteId }) => siteId) });
  const run = withFullAccess(grants);
  const beyond = { $or: [{ id: adminId }, SUPER_ADMIN_ROWS, tiedTo(system, { $nin: run })] };
  const [visible, managed] = await Promise.all([
    system.ids(User, { where: theirs() }),
    system.ids(User, { where: { $and: [theirs(), { $not: beyond }] } }),
  ]);
  return { visible, managed };
}

export const secondFactorDueOf = (user: Row<typeof User>): string | null =>
  isAdministrator(user) ? user.secondFactorDue : null;

/**
 * Without a second factor, the sites that require one are left out here, which closes every path to them.
 * A super admin reaches every site, so that role waits for the second factor as soon as any site requires it.
 * So does either administrator's role once its own time is up.
 */
export async function actorOf(system: Store, user: Row<typeof User>, secondFactorDone: boolean): Promise<UserActor> {
  const [accesses, guarded] = await Promise.all([
    system.list(UserSiteAccess, { where: { userId: user.id } }),
    secondFactorDone ? [] : system.list(Site, { where: { requireSecondFactor: true }, fields: [] }),
  ]);
  const due = secondFactorDone ? null : secondFactorDueOf(user);
  const isOverdue = due !== null && Date.parse(due) <= Date.now();
  const sites = (isOverdue && user.userType === 'SITE_ADMIN' ? [] : accesses)
    .filter(({ siteId }) => !guarded.some(({ id }) => id === siteId))
    .map(({ siteId, accessLevel, hl7MessagingEnabled, featureSessions }) => ({
      siteId,
      accessLevel,
      hl7MessagingEnabled,
      featureSessions,
    }));
  return {
    kind: 'user',
    id: user.id,
    name: userName(user),
    superAdmin: user.groups.includes('SuperAdmin') && guarded.length === 0 && !isOverdue,
    userType: user.userType,
    sites,
    ...(user.userType === 'CLIENT_DEVICE' && { sites: [], sendsTo: withFullAccess(sites) }),
    ...(user.userType === 'SITE_ADMIN' && { people: await peopleOf(system, user.id, sites) }),
  };
}

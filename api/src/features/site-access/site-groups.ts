import type { SiteGroupRecord } from '@chordae/domain/access/records.ts';
import { Site, SiteGroup } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { notFound } from '@chordae/domain/errors.ts';
import Type from 'typebox';
import type { Where } from '../../data/query.ts';
import type { Store } from '../../data/store.ts';
import { route, type Route } from '../../platform/route.ts';
import { userOf } from '../accounts/current-user.ts';
import { among, dashboardList } from '../accounts/lists/dashboard-list.ts';
import { flagsOf, grantEach, grantOptions, IdList } from './grants.ts';

/** A site admin knows only the groups that a site of theirs is in. */
async function knownGroups(store: Store): Promise<Where<typeof SiteGroup>> {
  if (userOf(store).superAdmin) return {};
  const sites = await store.list(Site, { fields: ['siteGroupId'] });
  return {
    id: { $in: sites.filter((site) => store.may(Site, 'update', site)).flatMap((site) => site.siteGroupId ?? []) },
  };
}

async function siteIdsIn(store: Store, groupIds: string[]): Promise<string[]> {
  return (await store.list(Site, { where: { siteGroupId: { $in: groupIds } }, fields: [] })).map(({ id }) => id);
}

async function openToBulkAccess(store: Store, where: Where<typeof User>): Promise<string[]> {
  return (await store.list(User, { where: { ...where, excludeFromBulkAccess: false }, fields: [] })).map(
    ({ id }) => id,
  );
}

export const siteGroupRoutes: Route[] = [
  ...dashboardList({
    path: '/api/entity/SiteGroupEntity/AddSiteGroup',
    entity: SiteGroup,
    through: (store) => store.elevated(),
    where: async ({ siteGroup }, store) => ({ $and: [await knownGroups(store), among('id', siteGroup)] }),
    search: (like) => [{ name: like }],
    async records(groups, store): Promise<SiteGroupRecord[]> {
      const where = { siteGroupId: { $in: groups.map(({ id }) => id) } };
      const sites = await store.list(Site, {
        where,
        fields: ['siteName', 'siteGroupId'],
        orderBy: { siteName: 'asc' },
      });
      const sitesOf = Map.groupBy(sites, (site) => site.siteGroupId);
      return groups.map(({ id, name }) => ({ id, name, sites: sitesOf.get(id) ?? [] }));
    },
  }),
  route({
    method: 'POST',
    path: '/api/entity/SiteEntity/AddSitesToSiteGroup',
    access: 'user',
    body: Type.Object({
      SiteGroup: Type.String({ maxLength: 36 }),
      SiteIds: IdList,
      UpdateCardiacAccess: Type.Boolean({ default: true }),
      ...grantOptions,
    }),
    handle: ({ store, body }) =>
      store.transaction(async (tx) => {
        for (const id of body.SiteIds) await tx.get(Site, id, { action: 'update' });
        const elevated = tx.elevated();
        const group = await elevated.find(
          SiteGroup,
          { $and: [await knownGroups(tx), { id: body.SiteGroup }] },
          { lock: true },
        );
        if (!group) throw notFound(SiteGroup.label);
        const held = await elevated.list(UserSiteAccess, {
          where: { siteId: { $in: await siteIdsIn(elevated, [group.id]) } },
        });
        for (const id of body.SiteIds) await elevated.update(Site, id, { siteGroupId: group.id });
        if (!body.UpdateCardiacAccess) return { created: 0, skipped: 0 };

        const id = { $in: held.map(({ userId }) => userId) };
        const scientists = await openToBulkAccess(elevated, { id, userType: 'CARDIAC_SCIENTIST', status: 'ACTIVE' });
        // Nobody gains a level that they did not have somewhere in the group.
        const full = new Set(
          held.filter(({ accessLevel }) => accessLevel === 'FULL_ACCESS').map(({ userId }) => userId),
        );
        return grantEach(elevated, scientists, body.SiteIds, (userId) => ({
          accessLevel: full.has(userId) ? 'FULL_ACCESS' : 'VIEW_ONLY',
          ...flagsOf(body),
        }));
      }),
  }),
  route({
    method: 'POST',
    path: '/api/entity/SiteGroupEntity/AddUsersToSiteGroup',
    access: 'superAdmin',
    body: Type.Object({ SiteGroupIds: IdList, UserIds: IdList, ...grantOptions }),
    async handle({ store, body }) {
      const { SiteGroupIds, UserIds } = body;
      if ((await store.count(SiteGroup, { id: { $in: SiteGroupIds } })) < SiteGroupIds.length)
        throw notFound(SiteGroup.label);
      if ((await store.count(User, { id: { $in: UserIds } })) < UserIds.length) throw notFound(User.label);
      const userIds = await openToBulkAccess(store, { id: { $in: UserIds } });
      const terms = { accessLevel: 'FULL_ACCESS', ...flagsOf(body) } as const;
      const granted = await grantEach(store, userIds, await siteIdsIn(store, SiteGroupIds), () => terms);
      return { ...granted, excludedUsers: UserIds.length - userIds.length };
    },
  }),
];

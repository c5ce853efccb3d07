import type { AccessRecord, RequestRecord } from '@chordae/domain/access/records.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import { related } from '../../data/query.ts';
import type { Route } from '../../platform/route.ts';
import { among, dashboardList } from '../accounts/lists/dashboard-list.ts';
import { siteSummaries, userSearch, userSummaries } from '../accounts/lists/summaries.ts';

export const accessListRoutes: Route[] = [
  ...dashboardList({
    path: '/api/entity/UserSiteAccessEntity/userSiteAccessList',
    entity: UserSiteAccess,
    where: ({ siteIds, userIds }) => ({ ...among('siteId', siteIds), ...among('userId', userIds) }),
    search: (like) => [
      { userId: related(User, { $or: userSearch(like) }) },
      { siteId: related(Site, { siteName: like }) },
    ],
    orders: {
      user: (name) => ({ userId: related(User, { name }) }),
      site: (siteName) => ({ siteId: related(Site, { siteName }) }),
    },
    async records(rows, store): Promise<AccessRecord[]> {
      const user = await userSummaries(
        store,
        rows.map(({ userId }) => userId),
      );
      const site = await siteSummaries(
        store,
        rows.map(({ siteId }) => siteId),
      );
      return rows.map((row) => ({
        ...store.present(UserSiteAccess, row),
        user: user(row.userId),
        site: site(row.siteId),
      }));
    },
  }),
  ...dashboardList({
    path: '/api/entity/UserSiteRequestEntity/userSiteRequest_list',
    entity: UserSiteRequest,
    where: ({ siteIds, userIds }) => ({
      ...among('siteRequestedId', siteIds),
      ...among('userRequestingSiteId', userIds),
    }),
    search: (like) => [
      { userRequestingSiteId: related(User, { $or: userSearch(like) }) },
      { siteRequestedId: related(Site, { siteName: like }) },
    ],
    orders: {
      user: (name) => ({ userRequestingSiteId: related(User, { name }) }),
      site: (siteName) => ({ siteRequestedId: related(Site, { siteName }) }),
    },
    async records(rows, store): Promise<RequestRecord[]> {
      const user = await userSummaries(
        store,
        rows.map((row) => row.userRequestingSiteId),
      );
      const site = await siteSummaries(
        store,
        rows.map((row) => row.siteRequestedId),
      );
      return rows.map((row) => ({
        ...store.present(UserSiteRequest, row),
        userRequestingSite: user(row.userRequestingSiteId),
        siteRequested: site(row.siteRequestedId),
      }));
    },
  }),
];

import type { AccountRecord } from '@chordae/domain/access/records.ts';
import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { User, UserSiteAccess, UserSiteRequest } from '@chordae/domain/entities/users.ts';
import type { Where } from '../../../data/query.ts';
import type { Store } from '../../../data/store.ts';
import type { Route } from '../../../platform/route.ts';
import { among, dashboardList } from './dashboard-list.ts';
import { siteSummaries, userSearch } from './summaries.ts';

async function accountRecords(users: Row<typeof User>[], store: Store): Promise<AccountRecord[]> {
  const ids = { $in: users.map(({ id }) => id) };
  const accesses = await store.list(UserSiteAccess, { where: { userId: ids } });
  const requests = await store.list(UserSiteRequest, { where: { userRequestingSiteId: ids } });
  const site = await siteSummaries(store, [
    ...accesses.map((row) => row.siteId),
    ...requests.map((row) => row.siteRequestedId),
  ]);
  const accessesOf = Map.groupBy(accesses, (row) => row.userId);
  const requestsOf = Map.groupBy(requests, (row) => row.userRequestingSiteId);
  return users.map((user) => ({
    ...store.present(User, user),
    sites: accessesOf.get(user.id)?.map(({ siteId }) => site(siteId)) ?? [],
    requests:
      requestsOf.get(user.id)?.map(({ siteRequestedId, accessLevel }) => ({ ...site(siteRequestedId), accessLevel })) ??
      [],
  }));
}

async function atSites(store: Store, siteIds: string[] | undefined): Promise<Where<typeof User>> {
  const where = among('siteId', siteIds);
  if (!where.siteId) return {};
  const accesses = await store.list(UserSiteAccess, { where });
  const requests = await store.list(UserSiteRequest, { where: { siteRequestedId: where.siteId } });
  return { id: { $in: [...accesses.map((row) => row.userId), ...requests.map((row) => row.userRequestingSiteId)] } };
}

const accountList = (name: string, only: Where<typeof User>): Route[] =>
  dashboardList({
    path: `/api/entity/UserEntity/${name}`,
    entity: User,
    where: async ({ siteIds, userIds }, store) => ({
      $and: [only, among('id', userIds), await atSites(store, siteIds)],
    }),
    search: userSearch,
    records: accountRecords,
  });

export const accountListRoutes: Route[] = [
  ...accountList('user_accounts_list', {}),
  ...accountList('account_request_list', { status: 'PENDING' }),
];

import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { userName } from '@chordae/domain/names.ts';
import { route, type Route } from '../../platform/route.ts';

const LISTS: Record<string, (user: Row<typeof User>, hasFullAccess: boolean) => boolean> = {
  GetSonographers: ({ userType }) => userType === 'CARDIAC_SCIENTIST',
  // A study assigned to one who cannot sign it would be in nobody's queue.
  GetReportingDoctors: ({ userType }, hasFullAccess) => userType === 'REPORTING_DOCTOR' && hasFullAccess,
  GetTrainees: ({ trainee }) => trainee,
};

/** The names of a site's active staff, for the report's pick lists. */
export const staffListRoutes: Route[] = Object.entries(LISTS).map(([name, belongs]) =>
  route({
    method: 'GET',
    path: `/api/entity/SiteEntity/${name}/:siteId`,
    access: 'user',
    async handle({ store, params }) {
      const { id: siteId } = await store.get(Site, params.siteId);
      const grants = await store
        .elevated()
        .list(UserSiteAccess, { where: { siteId }, fields: ['userId', 'accessLevel'] });
      const where = { id: { $in: grants.map(({ userId }) => userId) }, status: 'ACTIVE' } as const;
      const users = await store.elevated().list(User, { where });
      const full = new Set(grants.filter((each) => each.accessLevel === 'FULL_ACCESS').map(({ userId }) => userId));
      const names = users.filter((user) => belongs(user, full.has(user.id))).map(userName);
      return [...new Set(names)].toSorted((a, b) => a.localeCompare(b));
    },
  }),
);

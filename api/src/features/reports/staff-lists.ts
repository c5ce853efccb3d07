import type { Row } from '@chordae/domain/entities/model/entity.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { User, UserSiteAccess } from '@chordae/domain/entities/users.ts';
import { formatName } from '@chordae/domain/names.ts';
import { route, type Route } from '../../platform/route.ts';

const LISTS: Record<string, (user: Row<typeof User>) => boolean> = {
  GetSonographers: ({ userType }) => userType === 'CARDIAC_SCIENTIST',
  GetReportingDoctors: ({ userType }) => userType === 'REPORTING_DOCTOR',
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
      const grants = await store.elevated().list(UserSiteAccess, { where: { siteId }, fields: ['userId'] });
      const where = { id: { $in: grants.map(({ userId }) => userId) }, status: 'ACTIVE' } as const;
      const users = await store.elevated().list(User, { where });
      const names = users
        .filter(belongs)
        .map((user) => user.name ?? formatName({ firstName: user.firstname, lastName: user.lastname }));
      return [...new Set(names.filter(Boolean))].toSorted((a, b) => a.localeCompare(b));
    },
  }),
);

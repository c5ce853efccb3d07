import { asActor, type CurrentUser } from '@chordae/domain/access/current-user.ts';
import { reaches, reachOf, siteEditors, siteManagers, type Rule } from '@chordae/domain/access/rules.ts';

export const isSuperAdmin = (user: CurrentUser): boolean => user.superAdmin;
export const isAdmin = (user: CurrentUser): boolean => user.superAdmin || user.userType === 'SITE_ADMIN';

/** The sites on whose rows the rule gives the user its right. */
export function sitesWhereMay(user: CurrentUser, rule: Rule | undefined): CurrentUser['sites'] {
  const reach = reachOf(asActor(user), rule);
  return user.sites.filter(({ id }) => reaches(reach, { siteId: id }));
}

/** The sites that the user runs. */
export const managedSites = (user: CurrentUser): CurrentUser['sites'] => sitesWhereMay(user, siteManagers());

/** The sites at which the user has full access. */
export const editableSites = (user: CurrentUser): CurrentUser['sites'] => sitesWhereMay(user, siteEditors);

export const sessionSites = ({ sites, superAdmin, userSiteAccess }: CurrentUser): CurrentUser['sites'] =>
  sites.filter(
    ({ id }) => superAdmin || userSiteAccess.some(({ siteId, featureSessions }) => siteId === id && featureSessions),
  );
export const hasSessions = (user: CurrentUser): boolean => user.superAdmin || sessionSites(user).length > 0;

export const hasPacs = ({ sites }: CurrentUser, siteId: string): boolean =>
  sites.some(({ id, scpIpAddress }) => id === siteId && scpIpAddress);

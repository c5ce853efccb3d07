import type { UserActor } from '@chordae/domain/access/actor.ts';
import type { CurrentUser } from '@chordae/domain/access/current-user.ts';
import { Site } from '@chordae/domain/entities/sites.ts';
import { notSignedIn } from '@chordae/domain/errors.ts';
import type { Store } from '../../data/store.ts';
import { actorOf, secondFactorDueOf } from '../../platform/identity/actors.ts';
import type { Platform } from '../../platform/feature.ts';
import type { ActiveSignIn } from '../../platform/identity/sign-ins.ts';
import { keyedHasher } from '../../platform/secrets.ts';
import { readDemoClinic } from '../demo/stored-clinic.ts';

export function userOf({ actor }: Store): UserActor {
  if (actor.kind !== 'user') throw notSignedIn();
  return actor;
}

async function withheldSites(system: Store, { user, secondFactorDone }: ActiveSignIn): Promise<string[]> {
  if (secondFactorDone) return [];
  const reachedWithIt = await actorOf(system, user, true);
  const theirs = reachedWithIt.superAdmin ? {} : { id: { $in: reachedWithIt.sites.map(({ siteId }) => siteId) } };
  const sites = await system.list(Site, { where: { ...theirs, requireSecondFactor: true }, fields: ['siteName'] });
  return sites.map(({ siteName }) => siteName);
}

export async function currentUser({ storeFor, system, config }: Platform, signIn: ActiveSignIn): Promise<CurrentUser> {
  const { id, name, userType, superAdmin, people, sites: userSiteAccess } = signIn.actor;
  const store = storeFor(signIn.actor);
  const [sites, withheld, demo] = await Promise.all([
    store.list(Site, { fields: ['siteName', 'timeZone', 'aETitle', 'scpIpAddress'], orderBy: { siteName: 'asc' } }),
    withheldSites(system, signIn),
    readDemoClinic(store).then(Boolean),
  ]);
  return {
    id,
    email: signIn.user.email,
    name,
    userType,
    superAdmin,
    groups: signIn.user.groups.map((group) => ({
      name: group,
      hasBackendAccess: superAdmin && group === 'SuperAdmin',
    })),
    userSiteAccess,
    people,
    withheldSites: withheld,
    secondFactorDue: signIn.secondFactorDone ? null : secondFactorDueOf(signIn.user),
    storageKey: keyedHasher(config, 'storage')(id).toString('hex'),
    sites,
    dicomPort: config.DICOM_PORT,
    demo,
  };
}
